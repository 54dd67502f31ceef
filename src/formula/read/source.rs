//! A formula's text, parsed: what both reading and typesetting start from.

use super::faults::{Fault, Warnings, fault};
use super::letters::is_among;
use super::parse::parse;
use super::ranges::Stated;
use super::scan::scan;
use super::statements::{Definition, statements};
use super::syntax::Expr;
use super::tidy::tidy;
use super::tokens::*;
use super::words::Scope;
use crate::diagnostic::Diagnostic;
use crate::engines::FULL;

pub struct Source<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub definitions: &'a [Definition<'a>],
    /// One for each definition.
    pub bodies: Vec<Expr>,
    pub stated: &'a [Stated<'a>],
    /// The two names of the `parameters` setting, or none.
    pub named_parameters: &'a [&'a str],
    letters: Vec<&'a str>,
}

/// Gives `text`'s tokens to `read`. If that fails, it tries once more for decimal commas and lost line ends.
pub fn with_tokens<T>(text: &str, read: impl Fn(&[Token], Warnings) -> Result<T, Fault>) -> Result<T, Fault> {
    let attempt = |is_lenient| {
        let mut warnings = Warnings::default();
        let mut tokens = scan(text, is_lenient, &mut warnings)?;
        if FULL {
            tidy(&mut tokens);
        }
        read(&tokens, warnings)
    };
    attempt(false).or_else(|error| if FULL { attempt(true).map_err(|_| error) } else { Err(error) })
}

/// The names that the `parameters` setting gives: none for `auto`.
pub fn parameter_names(text: &str) -> Result<Vec<String>, Fault> {
    let tokens = scan(text, false, &mut Warnings::default())?;
    let mut names = Vec::new();
    for token in tokens.iter().filter(|token| !token.is(",;()[]")) {
        names.push(if token.kind == WORD { token.word.clone() } else { String::new() });
    }
    match &*names {
        [] => Ok(names),
        [only] if only.eq_ignore_ascii_case("auto") => Ok(Vec::new()),
        [u, v] if u != v && names.iter().all(|name| !is_among(name, " time π")) => Ok(names),
        _ => Err(fault("Write “auto”, or two different names such as “r theta”.")),
    }
}

/// Parses `text` and gives the result to `finish`.
pub fn with_source<T>(
    text: &str,
    parameters: &str,
    finish: fn(&Source, Warnings) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let names = parameter_names(parameters).map_err(|error| fault(|| Diagnostic::from(error).message))?;
    let named_parameters: &[&str] = &names.iter().map(|name| &**name).collect::<Vec<_>>();
    with_tokens(text, |tokens, mut warnings| {
        let statements = statements(tokens, &mut warnings)?;
        let (definitions, stated) = (&*statements.definitions, &*statements.stated);
        let mut source = Source {
            text,
            tokens,
            definitions,
            bodies: Vec::new(),
            stated,
            named_parameters,
            letters: Vec::new(),
        };
        for token in tokens.iter().filter(|token| token.kind == WORD && token.word.len() == 1) {
            if token.word != "e" && !source.letters.contains(&&*token.word) {
                source.letters.push(&token.word);
            }
        }
        for definition in definitions {
            if named_parameters.contains(&definition.name) {
                return Err(definition
                    .place
                    .error("This name is a parameter, so it cannot also be defined."));
            }
            let scope = Scope { arguments: &definition.arguments, ..source.scope() };
            let body = parse(text, definition.body, scope, &mut warnings)?;
            source.bodies.push(body);
        }
        finish(&source, warnings)
    })
}

impl Source<'_> {
    pub fn scope(&self) -> Scope<'_> {
        Scope {
            arguments: &[],
            definitions: self.definitions,
            parameters: self.named_parameters,
            letters: &self.letters,
        }
    }
}
