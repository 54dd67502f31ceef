//! The part of the scanner that reads what follows a backslash: LaTeX's commands and Mathematica's letters.

use super::faults::Fault;
use super::functions;
use super::letters::{canonical, is_among, is_greek};
use super::scan::{Scanner, after_spaces};
use super::tokens::*;

/// Commands that are one symbol. Those that become a space or a line end only lay out the page.
const SYMBOLS: [(&str, char); 26] = [
    ("cdot times ast", '*'),
    ("div", '/'),
    ("over", OVER),
    ("bmod mod", '%'),
    ("le leq leqslant", '≤'),
    ("ge geq geqslant", '≥'),
    ("lt", '<'),
    ("gt", '>'),
    ("ne neq", '≠'),
    ("in", '∈'),
    ("to mapsto rightarrow", '→'),
    ("ldots dots", '‥'),
    ("coloneqq", '='),
    ("land wedge", '∧'),
    ("lor vee", '∨'),
    ("degree", '°'),
    ("langle", '⟨'),
    ("rangle", '⟩'),
    ("lfloor", '⌊'),
    ("rfloor", '⌋'),
    ("lceil", '⌈'),
    ("rceil", '⌉'),
    ("lvert", '⟦'),
    ("rvert", '⟧'),
    ("vert", '|'),
    ("quad qquad newline", '\n'),
];
const LAYOUT: &str = "displaystyle textstyle scriptstyle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl \
                      Biggr nonumber notag rm bf limits";
/// Commands that only choose a typeface for their argument.
const TYPEFACES: &str = "operatorname mathrm mathit mathbf mathbb mathsf boldsymbol bm text textrm mbox vec hat \
                         overrightarrow";

#[derive(Clone, Copy, PartialEq)]
pub enum Environment {
    Equations,
    Vector,
    /// `value & condition \\ …`, which is read as `value if condition else …`.
    Cases,
}

#[derive(Default)]
pub struct State {
    pub environments: Vec<Environment>,
    /// For each open brace, whether it is a bracket rather than a typeface's.
    braces: Vec<bool>,
}

impl<'a> Scanner<'a> {
    /// Skips a `{…}`, and gives what it held up to the first closing brace.
    pub fn group(&mut self) -> &'a str {
        self.rest = after_spaces(self.rest);
        if !self.eat("{") {
            return "";
        }
        let held = self.take_while(|c| c != '}');
        for _ in 0..=held.matches('{').count() {
            self.eat("}");
        }
        held
    }

    fn is_in(&self, environment: Environment) -> bool {
        self.latex.environments.last() == Some(&environment)
    }

    fn drop_last(&mut self, kind: char) {
        if self.last_kind() == kind {
            self.tokens.pop();
        }
    }

    /// Among cases, the `&` has said "if" already.
    pub fn push_keyword(&mut self, kind: char) {
        match kind {
            ELSE if self.last_kind() == IF => self.push_word(WORD, "otherwise"),
            IF | WHERE if self.last_kind() == IF => {}
            _ => self.push(kind),
        }
    }

    pub fn latex_symbol(&mut self, symbol: char) {
        match symbol {
            '{' => {
                self.latex.braces.push(true);
                self.push('{');
            }
            '}' if self.latex.braces.pop() == Some(false) => {}
            '}' => self.push('}'),
            _ if self.is_in(Environment::Cases) => {
                self.drop_last(',');
                self.push(IF);
            }
            _ if self.is_in(Environment::Vector) => self.push(','),
            // Between two brackets, as in NumPy's `(u > 0) & (v > 0)`, the product is the conjunction.
            _ => self.push(' '),
        }
    }

    /// Reads what follows a backslash.
    pub fn command(&mut self) -> Result<(), Fault> {
        let is_named_letter = self.rest.strip_prefix('[').is_some_and(|rest| {
            let name = rest.split(']').next().unwrap_or("");
            name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic())
        });
        if is_named_letter {
            self.eat("[");
            let name = self.take_while(|c| c != ']');
            self.eat("]");
            let lower = name.strip_prefix("Capital").map_or(name.to_ascii_lowercase(), String::from);
            self.push_word(WORD, &canonical(lower.strip_prefix("curly").unwrap_or(&lower)));
            return Ok(());
        }
        let name = self.take_while(|c| c.is_ascii_alphabetic());
        match name {
            "" => self.escape(),
            "begin" => self.begin(),
            "end" => self.end(),
            "left" | "right" => self.sized_bracket(name == "left"),
            "frac" | "dfrac" | "tfrac" | "cfrac" => self.fraction(),
            "infty" => self.push_word(WORD, "∞"),
            "label" | "tag" | "hspace" => _ = self.group(),
            _ if is_among(name, LAYOUT) => {}
            _ if is_among(name, TYPEFACES) => {
                self.rest = after_spaces(self.rest);
                if self.eat("{") {
                    self.latex.braces.push(false);
                }
            }
            _ => self.named_symbol(name)?,
        }
        Ok(())
    }

    fn named_symbol(&mut self, name: &str) -> Result<(), Fault> {
        if let Some((_, kind)) = SYMBOLS.iter().find(|(names, _)| is_among(name, names)) {
            self.push(*kind);
        } else if functions::find(name).is_some() {
            self.push_word(LIBRARY_WORD, name);
        } else if canonical(name).starts_with(is_greek) {
            let name = self.name(name);
            self.push_word(WORD, &name);
        } else {
            return Err(
                self.error(&format!("The LaTeX command \\{name} is not understood. Write it another way."))
            );
        }
        Ok(())
    }

    /// A backslash before anything but a letter.
    fn escape(&mut self) {
        if self.eat("\\") {
            if self.rest.starts_with('[') && self.rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
                self.skip_past("]");
            }
            if self.is_in(Environment::Cases) {
                self.drop_last(',');
                self.push(ELSE);
            } else {
                self.push(if self.is_in(Environment::Vector) { ',' } else { '\n' });
            }
        } else if ["[", "]", "(", ")"].iter().any(|fence| self.eat(fence)) {
            self.push('\n');
        } else if [",", ";", ":", "!", " "].iter().any(|space| self.eat(space)) {
            self.push(' ');
        }
    }

    fn begin(&mut self) {
        let name = self.group();
        if name == "array" || name.starts_with("alignat") || name == "alignedat" {
            self.group();
        }
        let body = self.rest.split("\\end").next().unwrap_or("");
        let has_equations = body.split(['&', '\\']).next().unwrap_or("").contains('=') || body.contains("&=");
        let environment = if name.ends_with("cases") && body.contains('&') && !has_equations {
            Environment::Cases
        } else if body.contains('=') {
            Environment::Equations
        } else {
            Environment::Vector
        };
        self.push(if environment == Environment::Equations { '\n' } else { '(' });
        self.latex.environments.push(environment);
    }

    fn end(&mut self) {
        self.group();
        if let Some(Environment::Vector | Environment::Cases) = self.latex.environments.pop() {
            [',', ELSE, ';'].into_iter().for_each(|kind| self.drop_last(kind));
            self.push(')');
        }
    }

    fn sized_bracket(&mut self, is_left: bool) {
        self.rest = after_spaces(self.rest);
        if self.eat("|") || self.eat("\\vert") {
            self.push(if is_left { '⟦' } else { '⟧' });
        } else {
            self.eat(".");
        }
    }

    /// Without braces an argument is one character: `\frac12u` is half of u.
    fn fraction(&mut self) {
        self.push(FRACTION);
        for _ in 0..2 {
            self.rest = after_spaces(self.rest);
            let Some(first) = self.rest.bytes().next().filter(u8::is_ascii_alphanumeric) else { break };
            self.mark();
            let (argument, rest) = self.rest.split_at(1);
            self.rest = rest;
            self.push_word(if first.is_ascii_digit() { NUMBER } else { WORD }, argument);
        }
    }
}
