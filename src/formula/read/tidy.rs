//! Rewrites the tokens of some pasted idioms as the plain statements that they amount to.

use super::functions;
use super::letters::is_among;
use super::statements::PLOT_COMMANDS;
use super::tokens::*;

/// No real paste has more idioms than this, and each costs a pass over the tokens.
const MOST_REWRITES: usize = 500;

/// Rewrites an idiom that starts at an index, if one does.
type Rewrite = fn(&mut Vec<Token>, usize) -> Option<()>;

pub fn tidy(tokens: &mut Vec<Token>) {
    const REWRITES: [Rewrite; 7] =
        [drop_noise, drop_twin, drop_braces, drop_labels, hoist_defaults, name_ranges, join_arc];
    let (mut index, mut done) = (0, 0);
    while index < tokens.len() && done < MOST_REWRITES {
        done += REWRITES
            .iter()
            .filter(|rewrite| index < tokens.len() && rewrite(tokens, index).is_some())
            .count();
        index += 1;
    }
}

fn like(token: &Token, kind: char, word: &str) -> Token {
    Token { kind, word: word.into(), gap: Gap::Space, span: token.span.clone() }
}

/// Removes the tokens in `range`. The one after them takes their gap, if that is the wider.
fn remove(tokens: &mut Vec<Token>, range: std::ops::Range<usize>) {
    let gap = tokens[range.start].gap;
    if let Some(next) = tokens.get_mut(range.end).filter(|next| next.gap < gap) {
        next.gap = gap;
    }
    tokens.drain(range);
}

/// Tokens that add nothing.
fn drop_noise(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    let end = skip(tokens, at);
    let noise = match &tokens[at..] {
        // `x, if x < 0`
        [comma, next, ..] if comma.kind == ',' && next.kind == IF && kind_at(tokens, at + 2) != '(' => {
            at..at + 1
        }
        // A plot's `color='red'`.
        [comma, _, equals, text, ..] if comma.kind == ',' && equals.kind == '=' && text.kind == '"' => {
            at..at + 4
        }
        // `PI()`
        [pi, open, close, ..] if pi.word == "π" && open.kind == '(' && close.kind == ')' => at + 1..at + 3,
        // `a = Surface(…)`
        [_, equals, plot, ..] if equals.kind == '=' && is_among(&plot.word, PLOT_COMMANDS) => at..at + 2,
        // `f: (u, v) ↦ …`
        [name, colon, ..] if name.kind == WORD && colon.kind == ':' && kind_at(tokens, at + 2) == '(' => {
            (kind_at(tokens, skip(tokens, at + 2)) == '→').then_some(at..at + 2)?
        }
        // `(x, y, z)^T`
        _ if kind_at(tokens, end) == '^' && is_triple(&tokens[at..end]) => {
            let power = &tokens[end + 1..skip(tokens, end + 1)];
            is_among(&lone_name(inside(power).unwrap_or(power))?.word, "T t")
                .then_some(end..end + 1 + power.len())?
        }
        _ => return None,
    };
    tokens.drain(noise);
    Some(())
}

/// Copying from Wikipedia gives each formula twice: as it is rendered, then as `{\displaystyle …}`.
fn drop_twin(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    const RELATIONS: &str = "=<≤>≥∈";
    let is_source = |token: &Token| token.kind == '{' && !token.word.is_empty();
    let source = tokens.get(at + 1..skip(tokens, at)).filter(|_| is_source(&tokens[at]))?;
    let first = source.iter().find(|token| token.kind != '{')?;
    let mut relations = source.iter().filter(|token| token.is(RELATIONS)).count().checked_sub(1)? + 1;
    for start in (0..at).rev().take_while(|start| !is_source(&tokens[*start])) {
        relations = relations.checked_sub(tokens[start].is(RELATIONS).into())?;
        if relations == 0 && (tokens[start].kind, &tokens[start].word) == (first.kind, &first.word) {
            tokens[start] = like(&tokens[start], ';', "");
            tokens.drain(start + 1..at);
            return Some(());
        }
    }
    None
}

/// The braces of `{\rm sech}`, and those round a list in brackets.
fn drop_braces(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    let end = skip(tokens, at);
    let held = inside(&tokens[at..end]).filter(|_| tokens[at].kind == '{')?;
    let is_function = matches!(held, [name] if name.is_word() && functions::find(&name.word).is_some());
    (is_function || kind_at(held, 0) == '(' && inside(held).is_some_and(|list| count(list, ",") > 0)).then(
        || {
            remove(tokens, end - 1..end);
            remove(tokens, at..at + 1);
        },
    )
}

/// The labels of `{ x: …, y: …, z: … }`.
fn drop_labels(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    let held = inside(&tokens[at..skip(tokens, at)]).filter(|_| tokens[at].kind == '{')?;
    let (mut labels, mut start) = (Vec::new(), at + 1);
    for (item, axis) in split(held, ",").into_iter().zip(["x", "y", "z"]) {
        (item.first()?.word == axis && kind_at(item, 1) == ':').then(|| labels.push(start))?;
        start += item.len() + 1;
    }
    (labels.len() == 3).then(|| labels.into_iter().rev().for_each(|label| remove(tokens, label..label + 2)))
}

/// `f(u, v, R = 3) { … }` is `R = 3; f(u, v) { … }`.
fn hoist_defaults(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    let open = at + 1 + usize::from(kind_at(tokens, at + 1) == '=');
    if tokens[at].kind != WORD || kind_at(tokens, open) != '(' {
        return None;
    }
    let close = skip(tokens, open) - 1;
    let arguments = split(tokens.get(open + 1..close)?, ",");
    let plain = arguments.iter().take_while(|argument| lone_name(argument).is_some()).count();
    if plain == 0 || kind_at(arguments.get(plain)?, 1) != '=' || !has("{:→", kind_at(tokens, close + 1)) {
        return None;
    }
    let mut defaults: Vec<Token> = tokens.drain(open + 2 * plain..close).collect();
    defaults.push(like(&defaults[0], ';', ""));
    tokens.splice(at..at, defaults);
    Some(())
}

/// Ranges that are known by their order: `splot [0:1][0:2] …` and `fsurf(…, [0 1 0 2])`.
fn name_ranges(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    let mut ranges: Vec<Vec<Token>> = Vec::new();
    let removed = if tokens[at].word == "splot" {
        let mut end = at + 1;
        while kind_at(tokens, end) == '[' && count(inside(&tokens[end..skip(tokens, end)])?, ":") == 1 {
            ranges.push(tokens[end..skip(tokens, end)].to_vec());
            end = skip(tokens, end);
        }
        at + 1..end
    } else if is_among(&tokens[at].word, "fsurf ezsurf") {
        let close = skip(tokens, at + 1) - 1;
        let list = split(tokens.get(at + 2..close)?, ",").pop().filter(|list| kind_at(list, 0) == '[')?;
        let ends: Vec<&[Token]> = inside(list)?.chunk_by(|_, next| next.gap == Gap::None).collect();
        for pair in ends.chunks_exact(2).cycle().take(2).filter(|_| matches!(ends.len(), 2 | 4)) {
            ranges.push([pair[0], &[like(&list[0], '‥', "")], pair[1]].concat());
        }
        close - list.len() - 1..close
    } else {
        return None;
    };
    let place = like(ranges.first()?.first()?, ';', "");
    let names = if tokens.iter().any(|token| token.word == "u") { ["u", "v"] } else { ["x", "y"] };
    tokens.drain(removed);
    for (name, range) in names.into_iter().zip(ranges) {
        tokens.extend([place.clone(), like(&place, WORD, name), like(&place, '∈', "")]);
        tokens.extend(range);
    }
    Some(())
}

/// `arc sin`, as older and Spanish books print it.
fn join_arc(tokens: &mut Vec<Token>, at: usize) -> Option<()> {
    let name = tokens.get(at + 1).filter(|_| tokens[at].word == "arc")?;
    let (word, end) = (format!("arc{}", name.word), name.span.end);
    functions::find(&word)?;
    (tokens[at].word, tokens[at].span.end) = (word, end);
    tokens.remove(at + 1);
    Some(())
}
