//! Prints docs/settings.md.

fn main() {
    print!("{}", lambent::settings::reference::markdown());
}
