//! The part of the scanner that reads what follows a backslash: LaTeX's commands and Mathematica's letters.

use super::faults::Fault;
use super::functions;
use super::letters::{canonical, is_among, is_greek};
use super::scan::{Scanner, after_spaces, is_in_word};
use super::tokens::*;

/// Commands that are one symbol. Those that become a space or a line end only lay out the page.
const SYMBOLS: [(&str, char); 30] = [
    ("cdot cdotp times ast", '*'),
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
    ("coloneqq equiv", '='),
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
    ("vert mid", '|'),
    ("lbrace", '{'),
    ("rbrace", '}'),
    ("lbrack", '['),
    ("rbrack", ']'),
    ("quad qquad newline", '\n'),
];
const LAYOUT: &str = "displaystyle textstyle scriptstyle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl \
                      Biggr nonumber notag rm bf it limits nolimits";
/// Commands that only choose a typeface for their argument.
const TYPEFACES: &str = "operatorname mathrm mathit mathbf mathbb mathsf boldsymbol bm text textrm mbox vec hat \
                         overrightarrow mathop textbf textit";

#[derive(Clone, Copy, PartialEq)]
pub enum Environment {
    Equations,
    Vector,
    /// `value & condition \\ …`, which is read as `value if condition else …`.
    Cases,
}

#[derive(Default)]
pub struct State {
    /// Whether the text has a backslash anywhere.
    pub is_latex: bool,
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

    /// What follows the `_` of a name, without the typefaces in `r_{\text{in}}`.
    pub fn subscript(&mut self) -> String {
        let is_grouped = self.rest.starts_with('{');
        let is_command = !is_grouped && self.eat("\\");
        let mut held = if is_grouped { self.group() } else { self.take_while(is_in_word) };
        if is_command && is_among(held, TYPEFACES) {
            held = self.group();
        }
        let words = held
            .split(|character| !is_in_word(character))
            .filter(|word| !is_among(word, TYPEFACES) && *word != "rm");
        let below: String = words.collect();
        if is_command || held.contains('\\') { canonical(&below) } else { below }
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

    pub fn latex_symbol(&mut self, symbol: char) -> Result<(), Fault> {
        match symbol {
            '{' => {
                self.latex.braces.push(true);
                self.push('{');
            }
            '}' if self.latex.braces.pop() == Some(false) => {}
            '}' => self.push('}'),
            '~' => self.push(if self.latex.is_latex { ' ' } else { '¬' }),
            _ if self.is_in(Environment::Cases) => {
                self.drop_last(',');
                self.push(IF);
            }
            _ if self.is_in(Environment::Vector) => self.push(','),
            _ if self.latex.environments.is_empty() && self.follows_comparison() => self.push('∧'),
            _ if self.latex.is_latex || after_spaces(self.rest).starts_with('=') => self.push(' '),
            _ => return Err(self.error("“&” can only join two comparisons. For a product, write *.")),
        }
        Ok(())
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
            "" if self.eat("%") => return Err(self.error("Write a percentage as a fraction: 0.5.")),
            "" => self.escape(),
            "begin" => self.begin(),
            "end" => self.end(),
            "left" | "right" => self.sized_bracket(name == "left"),
            "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" => self.fraction(),
            "infty" => self.push_word(WORD, "∞"),
            "imath" | "jmath" => self.push_word(WORD, &name[..1]),
            "ell" => self.push_word(WORD, "l"),
            "top" => self.push_word(WORD, "T"),
            "label" | "tag" | "hspace" | "color" | "textcolor" => _ = self.group(),
            "displaystyle" | "textstyle" if self.last_kind() == '{' => self.name_last(name),
            _ if is_among(name, LAYOUT) => {}
            _ if is_among(name, TYPEFACES) => {
                self.eat("*");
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
                self.error(|| format!("The LaTeX command \\{name} is not understood. Write it another way."))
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
        let is_braced = name == "array" && self.last_kind() == '{' && body.contains('&') && !has_equations;
        if is_braced {
            self.tokens.pop();
            self.latex.braces.pop();
        }
        let environment = if is_braced || name.ends_with("cases") && body.contains('&') && !has_equations {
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
