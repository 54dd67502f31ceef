//! Tokens to definitions and stated ranges. Only brackets and separators are looked at; no expression is parsed.

use super::MAX_DEFINITIONS;
use super::faults::{Fault, Warnings};
use super::heads::{Head, head_at, simple_head_at};
use super::letters::is_among;
use super::ranges::{self, Stated};
use super::tokens::*;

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

pub fn statements<'a>(tokens: &'a [Token], warnings: &mut Warnings) -> Result<Statements<'a>, Fault> {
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
            index = statements.read(tokens, index, has_z, warnings)?;
            wrappers += usize::from(statements.block.is_some() && tokens[index - 1].kind == '{');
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
            // A bracket of ranges may follow on the same line.
            let is_ranges = |held| count(held, "∈") > 0 || count(held, ORDERINGS) > 1;
            let is_aside = token.kind == '(' && token.gap != Gap::None && is_wrapper(tokens, index);
            if is_head(index) || is_aside && is_ranges(&tokens[index + 1..skip(tokens, index)]) {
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
    /// Reads the statement at `index`, and gives the index after it.
    fn read(
        &mut self,
        tokens: &'a [Token],
        index: usize,
        has_z: bool,
        warnings: &mut Warnings,
    ) -> Result<usize, Fault> {
        let (head, start) = match head_at(tokens, index) {
            _ if tokens[index].kind == RETURN => (self.block.take(), index + 1),
            Some(head) if head.opens_block => return Ok(self.block.insert(head).end + 1),
            Some(head) => {
                let end = head.end;
                (Some(head), end)
            }
            None => (None, index),
        };
        let before = &tokens[start.max(index + 1) - 1];
        // In `z = f(x, y) = …` the second head is both a body and the start of the next statement.
        let next = if kind_at(tokens, start) == WORD {
            simple_head_at(tokens, start)
        } else {
            head_at(tokens, start)
        };
        if let Some(next) = next.filter(|next| start > index && tokens[next.end - 1].kind == '=') {
            if tokens[start].kind != WORD || tokens[start].word != tokens[index].word {
                self.add(head, &tokens[start..next.end - 1], before)?;
            }
            return Ok(start);
        }
        let end = end_of_statement(tokens, start, has_z && head.is_some(), warnings);
        self.add(head, &tokens[start..end], before)?;
        Ok(end)
    }

    /// `before` is the token to blame if the body is missing.
    fn add(&mut self, head: Option<Head<'a>>, body: &'a [Token], before: &'a Token) -> Result<(), Fault> {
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
            let value = values.get(index).unwrap_or(&values[0]);
            if !(is_grid && lone_name(value).is_some_and(|same| same.word == name.word)) {
                self.define(Some(name), &[], value)?;
            }
        }
        Ok(())
    }

    fn define(
        &mut self,
        name: Option<&'a Token>,
        arguments: &[&'a Token],
        mut body: &'a [Token],
    ) -> Result<(), Fault> {
        if let Some(name) = name {
            if ranges::is_samples(split(body, "∈")[0]) {
                self.stated.push(ranges::interval(name, body));
                return Ok(());
            }
            if let [value, slider] = *split(body, "∈") {
                self.stated.push(ranges::interval(name, slider));
                body = value;
            }
            // `sin = Math.sin` says nothing new.
            if matches!(body, [alias] if alias.kind == LIBRARY_WORD && alias.word == name.word) {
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
