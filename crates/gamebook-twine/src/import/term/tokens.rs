//! Splits an expression into tokens.

use gamebook_core::script::is_name_character;

use crate::import::story::Dialect;

#[derive(Debug, PartialEq)]
pub(in crate::import) enum Token<'a> {
    /// A name, a variable or a number.
    Word(&'a str),
    Text(String),
    /// The `(name:` that opens a Harlowe macro, by [`macro_opening`].
    Macro(String),
    Sign(&'a str),
}

impl Token<'_> {
    /// 1 if it opens a bracket, -1 if it closes one.
    pub(in crate::import) fn nesting(&self) -> i64 {
        match self {
            Self::Macro(_) | Self::Sign("(" | "[" | "{") => 1,
            Self::Sign(")" | "]" | "}") => -1,
            _ => 0,
        }
    }
}

pub(in crate::import) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    dialect: Dialect,
    /// A quote that was found never to close, so that no later one is searched for again.
    unclosed: Vec<char>,
}

impl<'a> Tokens<'a> {
    pub(in crate::import) fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, at: 0, dialect, unclosed: Vec::new() }
    }

    /// The end of the last token.
    pub(in crate::import) fn offset(&self) -> usize {
        self.at
    }

    fn token(&mut self, rest: &'a str, first: char) -> (Token<'a>, usize) {
        const SIGNS: [&str; 15] =
            ["===", "!==", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "++", "--"];
        let is_harlowe = self.dialect == Dialect::Harlowe;
        let is_apostrophe = is_harlowe
            && first == '\''
            && self.text[..self.at].ends_with(|c| is_name_character(c) || matches!(c, ')' | '"'));
        if is_apostrophe && rest.starts_with("'s") {
            return (Token::Sign("'s"), 2);
        }
        if matches!(first, '"' | '\'') && !is_apostrophe && !self.unclosed.contains(&first) {
            match string(rest) {
                Some((text, length)) => return (Token::Text(text), length),
                None => self.unclosed.push(first),
            }
        }
        if is_harlowe && let Some((name, length)) = macro_opening(rest) {
            return (Token::Macro(name), length);
        }
        match rest.find(|c| !is_name_character(c) && c != '$').unwrap_or(rest.len()) {
            0 => {
                let sign = SIGNS
                    .into_iter()
                    .find(|sign| rest.starts_with(sign))
                    .unwrap_or(&rest[..first.len_utf8()]);
                (Token::Sign(sign), sign.len())
            }
            length => (Token::Word(&rest[..length]), length),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        let (token, length) = self.token(rest, rest.chars().next()?);
        self.at += length;
        Some(token)
    }
}

/// The string whose quote starts the text, and its length as written.
pub(in crate::import) fn string(text: &str) -> Option<(String, usize)> {
    let mut characters = text.char_indices();
    let (quote, mut string) = (characters.next()?.1, String::new());
    loop {
        match characters.next()? {
            (at, c) if c == quote => return Some((string, at + 1)),
            (_, '\\') => string.push(match characters.next()?.1 {
                'n' => '\n',
                't' => ' ',
                escaped => escaped,
            }),
            (_, c) => string.push(c),
        }
    }
}

/// The name of the Harlowe macro that starts the text, as Harlowe compares names, and the length of `(name:`.
pub(in crate::import) fn macro_opening(text: &str) -> Option<(String, usize)> {
    let rest = text.strip_prefix('(')?;
    let name = &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_' | '$'))?];
    let after = &rest[name.len()..];
    let is_macro = after.starts_with(':')
        && !after.starts_with("://")
        && name.starts_with(|c: char| !c.is_ascii_digit());
    is_macro.then(|| (name.replace(['-', '_'], "").to_ascii_lowercase(), name.len() + 2))
}
