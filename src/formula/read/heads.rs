//! The left side of a definition, in each of the ways that languages write it.

use super::tokens::*;
use crate::engines::FULL;

pub struct Head<'a> {
    /// Several for `a, b = 1, 2`; none for `(u, v) ↦ …`.
    pub names: Vec<&'a Token>,
    pub arguments: Vec<&'a Token>,
    /// Whether statements follow, up to a `return`, rather than one expression.
    pub opens_block: bool,
    /// The index of the first token after the head.
    pub end: usize,
}

/// The names of `a, b` or `(a, b)` at `index`, and the index after them.
fn names_at(tokens: &[Token], index: usize) -> Option<(Vec<&Token>, usize)> {
    let is_bracketed = tokens.get(index)?.is(OPENERS);
    let (mut names, mut index) = (Vec::new(), index + usize::from(is_bracketed));
    loop {
        names.push(tokens.get(index).filter(|token| token.kind == WORD)?);
        index += 1;
        if kind_at(tokens, index) != ',' {
            break;
        }
        index += 1;
    }
    if is_bracketed {
        tokens.get(index).filter(|token| token.is(CLOSERS))?;
        index += 1;
    }
    Some((names, index))
}

/// The arguments of `(s, t) =>`, `@(s, t)`, `lambda s, t:` or `function (s, t) {`, and the index after them.
fn lambda_at(tokens: &[Token], index: usize) -> Option<(Vec<&Token>, usize)> {
    let first = tokens.get(index)?;
    if first.kind == '@' {
        return names_at(tokens, index + 1);
    }
    let is_python = first.word == "λ" && kind_at(tokens, index + 1) == WORD;
    let (arguments, end) = names_at(tokens, index + usize::from(is_python))?;
    match kind_at(tokens, end) {
        ':' if is_python => Some((arguments, end + 1)),
        '→' => Some((arguments, end + 1)),
        '{' if is_block(tokens, end) => Some((arguments, end)),
        _ => None,
    }
}

fn is_block(tokens: &[Token], index: usize) -> bool {
    let end = match kind_at(tokens, index) {
        '{' => skip(tokens, index),
        ':' => tokens.len(),
        _ => return false,
    };
    tokens[index..end].iter().any(|token| token.kind == RETURN)
}

/// `name =` or `name(s, t) =` at `index`: the heads that can be told in the middle of a line.
pub fn simple_head_at(tokens: &[Token], index: usize) -> Option<Head<'_>> {
    let name = tokens.get(index).filter(|token| token.kind == WORD)?;
    let (arguments, end) = match kind_at(tokens, index + 1) {
        '(' | '[' => names_at(tokens, index + 1)?,
        _ => (Vec::new(), index + 1),
    };
    let opens_block = FULL && !arguments.is_empty() && is_block(tokens, end);
    let head = Head { names: vec![name], arguments, opens_block, end: end + usize::from(!opens_block) };
    (opens_block || kind_at(tokens, end) == '=').then_some(head)
}

/// Any head at `index`, which is the start of a statement.
pub fn head_at(tokens: &[Token], index: usize) -> Option<Head<'_>> {
    if !FULL {
        return simple_head_at(tokens, index);
    }
    let mut head = simple_head_at(tokens, index).unwrap_or_else(|| {
        let list = names_at(tokens, index).filter(|(_, end)| kind_at(tokens, *end) == '=');
        let (names, end) = list.map_or((Vec::new(), index), |(names, end)| (names, end + 1));
        Head { names, arguments: Vec::new(), opens_block: false, end }
    });
    let may_be_function = head.arguments.is_empty() && head.names.len() < 2;
    if let Some((arguments, end)) = lambda_at(tokens, head.end).filter(|_| may_be_function) {
        head = Head { arguments, opens_block: is_block(tokens, end), end, ..head };
    }
    (head.end > index).then_some(head)
}
