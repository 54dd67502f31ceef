//! A hash table from keys to lists of items, which are numbered as they are added.

const END: u32 = u32::MAX;

pub struct Chains {
    newest: Vec<u32>,
    older: Vec<u32>,
}

impl Chains {
    /// Keys that differ by a multiple of `buckets` share a list.
    pub fn new(buckets: usize) -> Self {
        Self { newest: vec![END; buckets.max(1)], older: Vec::new() }
    }

    pub fn push(&mut self, key: usize) {
        let bucket = key % self.newest.len();
        self.older.push(self.newest[bucket]);
        self.newest[bucket] = self.older.len() as u32 - 1;
    }

    /// The newest item under `key` that `accept` takes.
    pub fn find(&self, key: usize, accept: &mut dyn FnMut(usize) -> bool) -> Option<usize> {
        let mut item = self.newest[key % self.newest.len()];
        while item != END && !accept(item as usize) {
            item = self.older[item as usize];
        }
        (item != END).then_some(item as usize)
    }
}
