//! Tokens to definitions and stated ranges. Only brackets and separators are looked at; no expression is parsed.

use super::MAX_DEFINITIONS;
use super::heads::{Head, head_at, simple_head_at};
use super::letters::is_among;
use super::ranges::{self, Stated};
use super::tokens::*;
use crate::diagnostic::Diagnostic;

const PLOT_COMMANDS: &str = "ParametricPlot3D Plot3D plot3d parametric_plot3d Surface fsurf ezsurf";

pub struct Definition<'a> {
    /// Empty for an expression that stands alone.
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// Whether the arguments are those of a function that this is a line of.
    pub is_in_block: bool,
    pub body: &'a [Token],
    /// The name, or else the start of the body.
    pub place: &'a Token,
}

#[derive(Default)]
pub struct Statements<'a> {
    pub definitions: Vec<Definition<'a>>,
    pub stated: Vec<Stated<'a>>,
    /// The head of the function whose `return` is yet to come.
    block: Option<Head<'a>>,
}

pub fn statements<'a>(tokens: &'a [Token], warnings: &mut Warnings) -> Result<Statements<'a>, Diagnostic> {
    let mut statements = Statements::default();
    let has_z =
        (0..tokens.len()).any(|at| is_among(&tokens[at].word, "z Z") && simple_head_at(tokens, at).is_some());
    let (mut index, mut wrappers) = (0, 0);
    while let Some(token) = tokens.get(index) {
        if matches!(token.kind, ';' | ',' | '∧' | WHERE) {
            index += 1;
        } else if token.is(CLOSERS) && wrappers > 0 {
            (index, wrappers) = (index + 1, wrappers - 1);
        } else if is_among(&token.word, PLOT_COMMANDS) && tokens.get(index + 1).is_some_and(|t| t.is(OPENERS))
        {
            (index, wrappers) = (index + 2, wrappers + 1);
        } else if is_wrapper(tokens, index) {
            (index, wrappers) = (index + 1, wrappers + 1);
        } else if token.is(CLOSERS) {
            return Err(token.error("This bracket closes nothing. Remove it, or add its partner."));
        } else {
            let head = if token.kind == RETURN { statements.block.take() } else { head_at(tokens, index) };
            let start =
                if token.kind == RETURN { index + 1 } else { head.as_ref().map_or(index, |head| head.end) };
            if token.kind != RETURN && head.as_ref().is_some_and(|head| head.opens_block) {
                (index, wrappers) = (start + 1, wrappers + usize::from(kind_at(tokens, start) == '{'));
                statements.block = head;
                continue;
            }
            // In `z = f(x, y) = …` the second head is both a body and the start of the next statement.
            let chained =
                head_at(tokens, start).filter(|next| head.is_some() && tokens[next.end - 1].kind == '=');
            let end = match &chained {
                Some(next) => next.end - 1,
                None => end_of_statement(tokens, start, has_z && head.is_some(), warnings),
            };
            statements.add(head, &tokens[start..end], &tokens[start.max(index + 1) - 1])?;
            index = if chained.is_some() { start } else { end };
        }
    }
    Ok(statements)
}

/// Whether a bracket holds whole statements, as in `{\displaystyle x = u}` or `(0 < u < 1, 0 < v < 2)`.
fn is_wrapper(tokens: &[Token], index: usize) -> bool {
    if !tokens.get(index).is_some_and(|token| token.is("{(")) {
        return false;
    }
    let end = skip(tokens, index);
    let held = &tokens[index + 1..end];
    let is_operand = tokens.get(end).is_some_and(|next| next.gap != Gap::Line && next.is("*/^?+-"));
    !is_operand
        && count(held, ":?") == 0
        && (count(held, "=") > 0
            || ranges::is_condition(held)
            || is_wrapper(tokens, index + 1) && tokens[index].kind == '{')
}

/// `may_wrap` lets a product run on to the next line, which could otherwise be a surface of its own.
fn end_of_statement(tokens: &[Token], start: usize, may_wrap: bool, warnings: &mut Warnings) -> usize {
    let mut index = start;
    while let Some(token) = tokens.get(index) {
        if token.is(CLOSERS) || matches!(token.kind, ';' | WHERE | RETURN) {
            break;
        }
        let is_head = |at| simple_head_at(tokens, at).is_some();
        if index > start && token.is(",∧") && is_head(index + 1) {
            break;
        }
        if index > start && tokens[index - 1].ends_operand() {
            if is_head(index) {
                break;
            }
            if token.gap == Gap::Line {
                let length = tokens[index + 1..].iter().take_while(|next| next.gap != Gap::Line).count();
                let line = split(&tokens[index..=index + length], ",;")[0];
                if !token.is(ORDERINGS) && ranges::is_condition(line) {
                    break;
                }
                if token.starts_operand() {
                    let is_list =
                        count(inside(line).unwrap_or(line), ",") > 0 || line.iter().any(|t| t.is(",="));
                    if !may_wrap || is_list || head_at(tokens, index).is_some() || is_wrapper(tokens, index) {
                        break;
                    }
                    let message =
                        "This line was read as a factor of the line above. To be sure, start it with *.";
                    warnings.add(message, token.span.clone());
                }
            }
        }
        index = skip(tokens, index);
    }
    index
}

impl<'a> Statements<'a> {
    /// `before` is the token to blame if the body is missing.
    fn add(
        &mut self,
        head: Option<Head<'a>>,
        body: &'a [Token],
        before: &'a Token,
    ) -> Result<(), Diagnostic> {
        let (names, arguments) = head.map_or((Vec::new(), Vec::new()), |head| (head.names, head.arguments));
        let mut items = split(body, ",");
        // What is dropped is a trailing comma, or a plot's options: `Mesh -> None`.
        items.retain(|item| !item.is_empty() && (kind_at(item, 0), kind_at(item, 1)) != (WORD, '→'));
        ranges::take_stated(&mut items, names.len().min(1), &mut self.stated);
        if let (&[_, _, _, [u], u0, u1, [v], v0, v1], true) = (&*items, names.is_empty()) {
            // GeoGebra's `Surface(x, y, z, u, 0, 1, v, 0, 1)`.
            self.stated.push(Stated { name: u, ends: Some([u0, u1]), step: None });
            self.stated.push(Stated { name: v, ends: Some([v0, v1]), step: None });
            items.truncate(3);
        }
        let Some(last) = items.last() else {
            let missing = before.error("Something is missing after this. Write what it equals.");
            return if names.is_empty() { Ok(()) } else { Err(missing) };
        };
        let body =
            &body[..body.iter().take_while(|token| !std::ptr::eq(*token, &last[last.len() - 1])).count() + 1];
        if names.len() < 2 {
            return self.define(names.first().copied(), &arguments, body);
        }
        let is_grid = is_among(&body[0].word, "meshgrid ndgrid mgrid");
        let list = &body[usize::from(is_grid)..];
        let values = split(inside(list).unwrap_or(list), ",");
        if values.len() != names.len() && !is_grid {
            return Err(
                before.error("The two sides need the same number of items. Define one name at a time.")
            );
        }
        for (index, name) in names.iter().enumerate() {
            self.define(Some(name), &[], values.get(index).unwrap_or(&values[0]))?;
        }
        Ok(())
    }

    fn define(
        &mut self,
        name: Option<&'a Token>,
        arguments: &[&'a Token],
        mut body: &'a [Token],
    ) -> Result<(), Diagnostic> {
        if let Some(name) = name {
            if ranges::is_samples(split(body, "∈")[0]) {
                self.stated.push(ranges::interval(name, body));
                return Ok(());
            }
            if let [value, slider] = *split(body, "∈") {
                self.stated.push(ranges::interval(name, slider));
                body = value;
            }
            // `pi = np.pi`, `u, v = meshgrid(u, v)` and the first half of `x = x(u, v) = …` say nothing new.
            let is_itself = body.first().is_some_and(|first| first.word == name.word);
            let is_restated =
                body.len() == 1 || body[1.min(body.len())..].iter().all(|t| t.is("(,)") || t.kind == WORD);
            if is_itself
                && is_restated
                && arguments.is_empty()
                && (body.len() == 1 || count(&body[2..], ",") > 0)
            {
                return Ok(());
            }
        }
        let Some(place) = name.or(body.first()) else { return Ok(()) };
        let word = name.map_or("", |name| &name.word);
        if body.is_empty() {
            return Err(place.error("This name needs a value."));
        }
        if self.definitions.iter().any(|other| other.name == word) {
            let twice = format!("“{word}” is defined twice. Remove one, or give it another name.");
            return Err(place.error(if name.is_some() { &twice } else { STRAY }));
        }
        if self.definitions.len() == MAX_DEFINITIONS {
            return Err(
                place.error(&format!("There are too many definitions: the limit is {MAX_DEFINITIONS}."))
            );
        }
        let outer = self.block.as_ref().filter(|_| arguments.is_empty()).map(|block| &*block.arguments);
        let arguments = outer.unwrap_or(arguments).iter().map(|token| &*token.word).collect();
        self.definitions.push(Definition {
            name: word,
            arguments,
            is_in_block: outer.is_some(),
            body,
            place,
        });
        Ok(())
    }
}

pub const STRAY: &str = "This is not part of a definition. Write “name = …”, or start a comment with #.";
