//! The ways that people write a range, in a formula or in a range setting.

use super::letters::is_among;
use super::tokens::*;
use crate::engines::FULL;

/// A range that a formula's text gives to a parameter or to a named number.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    pub name: &'a Token,
    /// `None` for a range that is not understood, such as ℝ.
    pub ends: Option<[&'a [Token]; 2]>,
    pub step: Option<&'a [Token]>,
}

/// The ends of `a, b`, `[a, b)`, `a..b`, `a:step:b`, `a ≤ u ≤ b`, `u ∈ [a, b]`, `{u, a, b}` and the like.
pub fn ends(tokens: &[Token]) -> Option<[&[Token]; 2]> {
    match *split(inside(tokens).unwrap_or(tokens), ",") {
        [from @ [_, ..], to @ [_, ..]] if count(tokens, "=∈;]") == 0 => Some([from, to]),
        _ if FULL => pasted_ends(tokens),
        _ => None,
    }
}

fn pasted_ends(mut tokens: &[Token]) -> Option<[&[Token]; 2]> {
    if let Some(index) = tokens.iter().take(2).position(|token| token.is("∈=")) {
        tokens = &tokens[index + 1..];
    }
    if let Some(ends) = sampled(tokens) {
        return Some(ends);
    }
    let tokens = match tokens {
        // The French turn a bracket round at an open end.
        [first, held @ .., last] if first.kind == ']' || last.kind == '[' => held,
        _ => inside(tokens).unwrap_or(tokens),
    };
    let ends = match *split(tokens, ",;:‥→<≤>≥") {
        [from, to] if count(tokens, ORDERINGS) == 0 => [from, to],
        [from, _, to] if count(tokens, "<≤") == 2 || count(tokens, ":") == 2 => [from, to],
        [to, _, from] if count(tokens, ">≥") == 2 => [from, to],
        [name, from, to] if lone_name(name).is_some() => [from, to],
        _ => return None,
    };
    (!ends[0].is_empty() && !ends[1].is_empty()).then_some(ends)
}

/// The ends of `linspace(a, b, n)` or of `mgrid`'s `a:b:20j`.
fn sampled(tokens: &[Token]) -> Option<[&[Token]; 2]> {
    let parts = match tokens {
        [name, rest @ ..] if is_among(&name.word, "linspace arange seq") => split(inside(rest)?, ","),
        [.., last] if last.word == "j" => split(tokens, ":"),
        _ => return None,
    };
    Some([parts.first()?, parts.get(1)?])
}

/// Whether the right side of `name = …` is a range rather than a value.
pub fn is_samples(tokens: &[Token]) -> bool {
    let held = inside(tokens).filter(|_| tokens[0].kind == '[');
    let is_pair = held.is_some_and(|held| count(held, ",") == 1);
    let tokens = held.unwrap_or(tokens);
    is_pair || sampled(tokens).is_some() || count(tokens, ":‥") > 0 && count(tokens, "?") == 0
}

/// Whether `tokens` say where a name lies, rather than compute something.
pub fn is_condition(tokens: &[Token]) -> bool {
    count(tokens, "∈<≤>≥") > 0 && !tokens.iter().any(|token| matches!(token.kind, '?' | IF))
}

/// `[a, b]` or `[a, b] step s`, for `name`.
pub fn interval<'a>(name: &'a Token, tokens: &'a [Token]) -> Stated<'a> {
    let step = tokens.iter().position(|token| token.word == "step");
    Stated {
        name,
        ends: ends(&tokens[..step.unwrap_or(tokens.len())]),
        step: step.map(|at| &tokens[at + 1..]),
    }
}

/// Takes the ranges off the end of a statement's comma-separated `items`, leaving the first `kept`.
pub fn take_stated<'a>(items: &mut Vec<&'a [Token]>, kept: usize, stated: &mut Vec<Stated<'a>>) {
    // The upper end in `0 ≤ u, v ≤ 1`, or the interval in `u, v ∈ [0, 1]`, which the item before shares.
    let (mut upper, mut shared) = (None, None);
    while let Some(&item) = items.last().filter(|_| items.len() > kept) {
        let mut state = |name, ends| stated.push(Stated { name, ends, step: None });
        if let (Some(name), Some(ends)) = (lone_name(item), shared) {
            state(name, ends);
        } else if let Some(name) = bracketed_name(item).filter(|_| items.len() > 1) {
            state(name, ends(item));
        } else if !is_condition(item) {
            return;
        } else if let [names, intervals] = *split(item, "∈") {
            if names.iter().all(|token| token.kind != WORD) {
                return;
            }
            let intervals = if intervals.first().is_some_and(|first| first.is(OPENERS)) {
                split(intervals, "*^")
            } else {
                vec![intervals]
            };
            for (index, name) in names.iter().filter(|token| token.kind == WORD).enumerate() {
                // In `[0, 1]²` the second part is no interval.
                let own = intervals.get(index).filter(|part| ends(part).is_some());
                stated.push(interval(name, own.unwrap_or(&intervals[0])));
            }
            shared = stated.last().map(|last| last.ends);
        } else {
            let follows_lower_end = matches!(items[..], [.., before, _] if count(before, "<≤") == 1);
            for part in split(item, "∧") {
                match (&*split(part, ORDERINGS), upper.take()) {
                    (&[_, [name], _], _) => state(name, ends(part)),
                    (&[from, [name]], Some((other, to))) if name.kind == WORD => {
                        state(name, Some([from, to]));
                        state(other, Some([from, to]));
                    }
                    (&[[name], to], _) if count(part, "<≤") == 1 && follows_lower_end => {
                        upper = Some((name, to))
                    }
                    _ => state(&item[0], None),
                }
            }
        }
        items.pop();
    }
}

/// The name in Mathematica's `{u, a, b}` or Sage's `(u, a, b)`.
fn bracketed_name(tokens: &[Token]) -> Option<&Token> {
    match *split(inside(tokens)?, ",") {
        [name, _, _] => lone_name(name),
        _ => None,
    }
}
