//! A tape run in SIMD over the rows of a grid: values of u, and then each v, in; blocks of f32 results out.
//!
//! What varies with one parameter is computed once, in f64. A row goes through the tape a block at a time,
//! which keeps the registers in the first-level cache.

use std::cell::Cell;

use wide::f32x4;

use super::evaluator::Evaluator;
use super::graph::{Binary, Unary};
use super::program::{Outputs, WITH_U, WITH_V};
use super::simd;
use super::tape::{Op, Tape};

pub const LANES: usize = 4;
pub const BLOCK_VECTORS: usize = 32;
pub const BLOCK_POINTS: usize = BLOCK_VECTORS * LANES;

/// One value for each of a run of points. Cells let a step write to a register that it reads.
pub type Block = [Cell<f32x4>; BLOCK_VECTORS];

pub struct Rows<'a> {
    tape: &'a Tape,
    outputs: Outputs,
    columns: usize,
    /// The tape's registers, then its per-column inputs again for each further block of a row.
    registers: Vec<Block>,
}

impl<'a> Rows<'a> {
    pub fn new(evaluator: &mut Evaluator<'a>, outputs: Outputs, us: &[f64]) -> Self {
        let tape = &evaluator.program.tapes[outputs as usize];
        let count = tape.registers + us.len() / BLOCK_POINTS * tape.per_column.len();
        let mut registers = Vec::new();
        registers.resize_with(count, || [const { Cell::new(f32x4::ZERO) }; BLOCK_VECTORS]);
        let mut rows = Self { tape, outputs, columns: us.len(), registers };
        // The last column is repeated to fill its vector.
        for column in 0..us.len().next_multiple_of(LANES) {
            evaluator.inputs.u = us[column.min(us.len() - 1)];
            evaluator.run(WITH_U, outputs);
            for (register, &id) in tape.per_column.iter().enumerate() {
                let place = rows.place(register, column / BLOCK_POINTS);
                let vector = rows.registers[place][column % BLOCK_POINTS / LANES].get_mut();
                vector.as_mut_array()[column % LANES] = evaluator.value(id) as f32;
            }
        }
        rows
    }

    pub fn start_row(&mut self, evaluator: &mut Evaluator, v: f64) {
        evaluator.inputs.v = v;
        evaluator.run(WITH_V, self.outputs);
        for (input, &id) in self.tape.per_row.iter().enumerate() {
            let value = f32x4::splat(evaluator.value(id) as f32);
            let register = &self.registers[self.tape.per_column.len() + input];
            let mut index = 0;
            while index < BLOCK_VECTORS {
                register[index].set(value);
                index += 1;
            }
        }
    }

    /// Computes the points of this row from `block`·[`BLOCK_POINTS`] on.
    pub fn run_block(&mut self, block: usize) {
        let vectors = (self.columns - block * BLOCK_POINTS).div_ceil(LANES);
        for step in &self.tape.steps {
            let [a, b, c, d] = step.operands;
            let operands = [
                self.register(a, block),
                self.register(b, block),
                self.register(c, block),
                self.register(d, block),
            ];
            run_step(step.op, operands, &self.registers[step.result], vectors);
        }
    }

    /// x, y and z of P (0), ∂P/∂u (1) or ∂P/∂v (2) for the block last run.
    pub fn vector(&self, which: usize, block: usize) -> [&Block; 3] {
        let outputs = &self.tape.outputs[3 * which..][..3];
        [self.register(outputs[0], block), self.register(outputs[1], block), self.register(outputs[2], block)]
    }

    #[inline(always)]
    fn register(&self, register: usize, block: usize) -> &Block {
        &self.registers[self.place(register, block)]
    }

    #[inline(always)]
    fn place(&self, register: usize, block: usize) -> usize {
        let per_column = self.tape.per_column.len();
        if register < per_column && block > 0 {
            self.tape.registers + (block - 1) * per_column + register
        } else {
            register
        }
    }
}

/// Picks the operation once, then loops. Common operations have a loop of their own.
#[inline(always)]
fn run_step(op: Op, operands: [&Block; 4], result: &Block, vectors: usize) {
    let vectors = if vectors < BLOCK_VECTORS { vectors } else { BLOCK_VECTORS };
    macro_rules! each {
        (|$($name:ident),+| $value:expr) => {{
            let [$($name),+, ..] = operands;
            let mut index = 0;
            while index < vectors {
                $(let $name = $name[index].get();)+
                result[index].set($value);
                index += 1;
            }
        }};
    }
    match op {
        Op::Binary(Binary::Add) => each!(|a, b| a + b),
        Op::Binary(Binary::Sub) => each!(|a, b| a - b),
        Op::Binary(Binary::Mul) => each!(|a, b| a * b),
        Op::Binary(Binary::Div) => each!(|a, b| a / b),
        Op::MulMul => each!(|a, b, c| a * b * c),
        Op::MulAdd => each!(|a, b, c| a * b + c),
        Op::MulSub => each!(|a, b, c| a * b - c),
        Op::SubMul => each!(|a, b, c| c - a * b),
        Op::Dot => each!(|a, b, c, d| a * b + c * d),
        Op::Cross => each!(|a, b, c, d| a * b - c * d),
        Op::Select => each!(|a, b, c| simd::select(a, b, c)),
        Op::Unary(Unary::Neg) => each!(|a| -a),
        Op::Unary(Unary::Sqrt) => each!(|a| a.sqrt()),
        Op::Unary(op @ (Unary::Sin | Unary::Cos)) => {
            let phase = f32x4::splat(simd::phase(op));
            each!(|a| simd::sine(a, phase));
        }
        Op::Unary(op) => each!(|a| simd::unary(op, a)),
        Op::Binary(op) => each!(|a, b| simd::binary(op, a, b)),
    }
}
