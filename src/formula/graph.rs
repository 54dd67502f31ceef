//! The expression graph: an arena in which equal nodes are one node and operands come before their users.
//!
//! A value that is not finite means "undefined here".

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Neg,
    Abs,
    Sign,
    Floor,
    Sqrt,
    Cbrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
}

/// A comparison gives 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    /// A negative base has its real root where the exponent is a fraction with an odd denominator.
    Pow,
    /// Operands are (y, x).
    Atan2,
    Min,
    Max,
    Less,
    Equal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    Constant(f64),
    U,
    V,
    Time,
    /// The named number with this index.
    Number(u32),
    Unary(Unary, NodeId),
    Binary(Binary, NodeId, NodeId),
    /// The second operand where the first is not zero, else the third.
    Select(NodeId, NodeId, NodeId),
}

/// What the leaves of a graph stand for.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub u: f64,
    pub v: f64,
    pub time: f64,
    pub numbers: &'a [f64],
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
}

impl Graph {
    pub fn add(&mut self, node: Node) -> NodeId {
        let index = self.nodes.iter().position(|other| *other == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        });
        NodeId(index as u32)
    }

    pub fn constant(&mut self, value: f64) -> NodeId {
        self.add(Node::Constant(value))
    }

    pub fn unary(&mut self, op: Unary, a: NodeId) -> NodeId {
        self.add(Node::Unary(op, a))
    }

    pub fn binary(&mut self, op: Binary, a: NodeId, b: NodeId) -> NodeId {
        self.add(Node::Binary(op, a, b))
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The plain f64 value of one node: the reference that the tape is tested against.
    pub fn evaluate(&self, root: NodeId, inputs: Inputs) -> f64 {
        let mut values: Vec<f64> = Vec::new();
        for node in &self.nodes[..=root.0 as usize] {
            let at = |id: NodeId| values[id.0 as usize];
            values.push(match *node {
                Node::Constant(value) => value,
                Node::U => inputs.u,
                Node::V => inputs.v,
                Node::Time => inputs.time,
                Node::Number(index) => inputs.numbers[index as usize],
                Node::Unary(op, a) => op.apply(at(a)),
                Node::Binary(op, a, b) => op.apply(at(a), at(b)),
                Node::Select(condition, yes, no) => at(if at(condition) != 0.0 { yes } else { no }),
            });
        }
        values[root.0 as usize]
    }
}

impl Unary {
    pub fn apply(self, a: f64) -> f64 {
        match self {
            Self::Neg => -a,
            Self::Abs => a.abs(),
            Self::Sign => f64::from(a > 0.0) - f64::from(a < 0.0),
            Self::Floor => a.floor(),
            Self::Sqrt => a.sqrt(),
            Self::Cbrt => a.cbrt(),
            Self::Exp => a.exp(),
            Self::Ln => a.ln(),
            Self::Sin => a.sin(),
            Self::Cos => a.cos(),
            Self::Tan => a.tan(),
            Self::Asin => a.asin(),
            Self::Acos => a.acos(),
            Self::Atan => a.atan(),
            Self::Sinh => a.sinh(),
            Self::Cosh => a.cosh(),
            Self::Tanh => a.tanh(),
            Self::Asinh => a.asinh(),
            Self::Acosh => a.acosh(),
            Self::Atanh => a.atanh(),
        }
    }
}

impl Binary {
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Pow if a < 0.0 && b == 1.0 / 3.0 => a.cbrt(),
            Self::Pow => a.powf(b),
            Self::Atan2 => a.atan2(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => f64::from(a < b),
            Self::Equal => f64::from(a == b),
        }
    }
}
