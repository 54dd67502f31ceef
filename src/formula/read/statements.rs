//! Tokens to definitions and stated ranges. Only brackets and separators are looked at; no expression is parsed.

use super::MAX_DEFINITIONS;
use super::faults::{Fault, Warnings};
use super::heads::{Head, head_at, simple_head_at};
use super::letters::is_among;
use super::ranges::{self, Stated};
use super::tokens::*;
use crate::engines::FULL;

pub const PLOT_COMMANDS: &str = "ParametricPlot3D Plot3D With plot3d parametric_plot3d plot3d_parametric_surface \
                                 Surface Superficie Oberfläche Поверхность Поверхня fsurf ezsurf";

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
        } else if FULL
            && is_among(&token.word, PLOT_COMMANDS)
            && tokens.get(index + 1).is_some_and(|t| t.is(OPENERS))
        {
            (index, wrappers) = (index + 2, wrappers + 1);
        } else if FULL && is_wrapper(tokens, index) {
            (index, wrappers) = (index + 1, wrappers + 1);
        } else if token.is(CLOSERS) {
            return Err(token.error("This bracket closes nothing. Remove it, or add its partner."));
        } else {
            index = statements.read(tokens, index, has_z, warnings)?;
            wrappers += usize::from(FULL && statements.block.is_some() && tokens[index - 1].kind == '{');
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
            if is_head(index) || FULL && starts_pasted_statement(tokens, index) {
                break;
            }
            if token.gap == Gap::Line && token.starts_operand() {
                if !may_wrap {
                    break;
                }
                let message =
                    "This line was read as a factor of the line above. To be sure, start it with *.";
                warnings.add(message, &token.span);
            }
        }
        index = skip(tokens, index);
    }
    index
}

/// Whether ranges, a list or a head of any kind start at `index`, which follows a complete operand.
fn starts_pasted_statement(tokens: &[Token], index: usize) -> bool {
    let token = &tokens[index];
    if token.gap == Gap::Line {
        let length = tokens[index + 1..].iter().take_while(|next| next.gap != Gap::Line).count();
        let line = split(&tokens[index..=index + length], ",;")[0];
        let is_list = || line.iter().any(|token| token.is(",="));
        !token.is(ORDERINGS) && ranges::is_condition(line)
            || token.starts_operand()
                && (is_list() || head_at(tokens, index).is_some() || is_wrapper(tokens, index))
    } else {
        // A bracket of ranges or of values may follow on the same line.
        let is_aside = |held| count(held, "∈=") > 0 || count(held, ORDERINGS) > 1;
        token.kind == '('
            && token.gap == Gap::Space
            && is_wrapper(tokens, index)
            && is_aside(&tokens[index + 1..skip(tokens, index)])
    }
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
            _ if FULL && tokens[index].kind == RETURN => (self.block.take(), index + 1),
            Some(head) if FULL && head.opens_block => return Ok(self.block.insert(head).end + 1),
            Some(head) => {
                let end = head.end;
                (Some(head), end)
            }
            None => (None, index),
        };
        let before = &tokens[start.max(index + 1) - 1];
        // In `z = f(x, y) = …` the second head is both a body and the start of the next statement.
        let next = || {
            if kind_at(tokens, start) == WORD {
                simple_head_at(tokens, start)
            } else {
                head_at(tokens, start)
            }
        };
        if FULL && let Some(next) = next().filter(|next| start > index && tokens[next.end - 1].kind == '=') {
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
        if !FULL {
            return self.define(names.first().copied(), &arguments, body);
        }
        if body.first().is_some_and(|first| is_among(&first.word, "symbols Symbol")) {
            return Ok(());
        }
        let mut items = split(body, ",");
        // What is dropped is a trailing comma, or a plot's options: `Mesh -> None`.
        items.retain(|item| !item.is_empty() && (kind_at(item, 0), kind_at(item, 1)) != (WORD, '→'));
        ranges::take_stated(&mut items, names.len().min(1), &mut self.stated);
        if let (&[_, .., [u], u0, u1, [v], v0, v1], true) = (&*items, names.is_empty()) {
            // GeoGebra's `Surface(x, y, z, u, 0, 1, v, 0, 1)`.
            self.stated.push(Stated { name: u, ends: Some([u0, u1]), step: None });
            self.stated.push(Stated { name: v, ends: Some([v0, v1]), step: None });
            items.truncate(items.len() - 6);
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
        if values.len() == 1 && !is_grid && names.iter().map(|name| &*name.word).eq(["x", "y", "z"]) {
            return self.define(None, &[], body);
        } else if is_grid {
            return self.define_grid(&names, &values, body[0].word == "mgrid");
        } else if values.len() != names.len() {
            return Err(
                before.error("The two sides need the same number of items. Define one name at a time.")
            );
        }
        names.iter().zip(values).try_for_each(|(name, value)| self.define(Some(name), &[], value))
    }

    /// `X, Y = meshgrid(x, y)`, where one axis may serve for both.
    fn define_grid(
        &mut self,
        names: &[&'a Token],
        axes: &[&'a [Token]],
        has_slices: bool,
    ) -> Result<(), Fault> {
        let axis_name = |axis: &'a [Token]| lone_name(axis).map(|name| &*name.word);
        let shared =
            axis_name(axes[0]).filter(|first| axes.iter().all(|axis| axis_name(axis) == Some(first)));
        for (name, &axis) in names.iter().zip(axes.iter().cycle()) {
            if let (true, &[from, to, ..]) = (has_slices, &*split(axis, ":")) {
                self.stated.push(Stated { name, ends: Some([from, to]), step: None });
            } else if axis_name(axis) != Some(&name.word)
                && !shared.is_some_and(|shared| self.share_range(shared, name))
            {
                self.define(Some(name), &[], axis)?;
            }
        }
        if let Some(shared) = shared.filter(|shared| names.iter().all(|name| name.word != *shared)) {
            self.stated.retain(|stated| stated.name.word != shared);
        }
        Ok(())
    }

    /// Gives `name` the range of `other`, and says whether that has one.
    fn share_range(&mut self, other: &str, name: &'a Token) -> bool {
        let stated = self.stated.iter().find(|stated| stated.name.word == other).copied();
        self.stated.extend(stated.map(|stated| Stated { name, ..stated }));
        stated.is_some()
    }

    /// Takes a `name = body` that is a range or says nothing new, and says whether it was one.
    fn take_non_definition(&mut self, name: &'a Token, body: &'a [Token]) -> bool {
        match body {
            // `sin = Math.sin`, and a handout's `z = z`.
            [same] if same.word == name.word => same.kind == LIBRARY_WORD || is_among(&name.word, "x y z"),
            // `y = x`, after `x = linspace(…)`.
            [other] => {
                is_among(&[&*name.word, &other.word].concat(), "yx vu") && self.share_range(&other.word, name)
            }
            _ if ranges::is_samples(split(body, "∈")[0]) => {
                self.stated.push(ranges::interval(name, body));
                // `u = v = linspace(…)`.
                if let Some(first) =
                    self.definitions.pop_if(|last| matches!(last.body, [other] if std::ptr::eq(other, name)))
                {
                    self.share_range(&name.word, first.place);
                }
                true
            }
            _ => false,
        }
    }

    fn define(
        &mut self,
        name: Option<&'a Token>,
        arguments: &[&'a Token],
        mut body: &'a [Token],
    ) -> Result<(), Fault> {
        if let Some(name) = name {
            if FULL && self.take_non_definition(name, body) {
                return Ok(());
            }
            if let [value, slider] = *split(body, "∈") {
                self.stated.push(ranges::interval(name, slider));
                body = value;
            }
        }
        let Some(place) = name.or(body.first()) else { return Ok(()) };
        // In the textbook's `r(u, v) = (r cos u, r sin u, v)`, the bold r and the radius are two things.
        let is_bold = |name: &&Token| {
            let mentions = |token: &Token| token.word == name.word;
            FULL && is_triple(body) && body.iter().any(mentions) && !arguments.iter().copied().any(mentions)
        };
        let word = name.filter(|name| !is_bold(name)).map_or("", |name| &name.word);
        if body.is_empty() {
            return Err(place.error("This name needs a value."));
        }
        if self.definitions.iter().any(|other| other.name == word) {
            return Err(match word {
                "" => place.error(STRAY),
                _ => {
                    place.error(|| format!("“{word}” is defined twice. Remove one, or give it another name."))
                }
            });
        }
        if self.definitions.len() == MAX_DEFINITIONS {
            return Err(
                place.error(|| format!("There are too many definitions: the limit is {MAX_DEFINITIONS}."))
            );
        }
        let outer =
            self.block.as_ref().filter(|_| FULL && arguments.is_empty()).map(|block| &*block.arguments);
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
