//! Reads a Fluent file into phrases, and finds the mistakes in it.
//!
//! Every reference to a term or to another phrase is resolved here, so filling a phrase in can't fail.

use std::collections::BTreeSet;
use std::ops::Range;

use fluent_syntax::ast::{self, Entry, Expression, InlineExpression, PatternElement, VariantKey};
use fluent_syntax::parser::{ErrorKind, ParserError, parse_runtime};
use fluent_syntax::unicode::unescape_unicode_to_string;
use rustc_hash::FxHashMap;

use super::phrase::{Part, Phrases, variables};
use crate::spelling::nearest;
use crate::text::printable;
use crate::{Code, limits};

/// Something wrong in a file of words.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub code: Code,
    /// Bytes of the file's text.
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
}

/// The file's phrases, less those with mistakes. With a `model`, only its ids and variables are allowed.
pub(super) fn read(source: &str, model: Option<&Phrases>) -> (Phrases, Vec<Mistake>) {
    let mut file = File { source, definitions: FxHashMap::default() };
    if let Err(mistake) = file.check_for_parser() {
        return (Phrases::default(), vec![mistake]);
    }
    let (resource, errors) = parse_runtime(source).map_or_else(|failed| failed, |whole| (whole, Vec::new()));
    let mut mistakes: Vec<_> = errors.iter().map(|error| file.syntax_mistake(error)).collect();
    let mut ids = Vec::new();
    for entry in &resource.body {
        let (id, definition) = match entry {
            Entry::Message(message) => (message.id.name, (message.value.as_ref(), &*message.attributes)),
            Entry::Term(term) => (file.with_sigil(term.id.name), (Some(&term.value), &*term.attributes)),
            Entry::Comment(_) | Entry::GroupComment(_) | Entry::ResourceComment(_) | Entry::Junk { .. } => {
                continue;
            }
        };
        if file.definitions.insert(id, definition).is_some() {
            mistakes.push(file.mistake(
                Code::Syntax,
                id,
                format!("`{id}` is given twice"),
                "keep one of them",
            ));
        } else if !id.starts_with('-') {
            ids.push(id);
        }
    }
    let mut phrases = Phrases::default();
    for id in ids {
        match file.phrase(id, model) {
            Ok(parts) => _ = phrases.insert(id.to_owned(), parts),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    // A mistake in a term is met by every phrase that uses it.
    mistakes.sort_by_key(|mistake| mistake.range.start);
    mistakes.dedup();
    (phrases, mistakes)
}

type Pattern<'s> = ast::Pattern<&'s str>;

/// Every `&'s str` is a slice of `source`, which is how a mistake finds its place.
struct File<'s> {
    source: &'s str,
    /// The value and the attributes of each phrase, and of each term under its id with the `-`.
    definitions: FxHashMap<&'s str, (Option<&'s Pattern<'s>>, &'s [ast::Attribute<&'s str>])>,
}

impl<'s> File<'s> {
    fn offset(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.source.as_ptr().addr()
    }

    /// A name with the `$` or the `-` before it.
    fn with_sigil(&self, name: &str) -> &'s str {
        &self.source[self.offset(name) - 1..][..name.len() + 1]
    }

    fn mistake(&self, code: Code, at: &str, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        let start = self.offset(at);
        Mistake { code, range: start..start + at.len(), message: message.into(), help: help.into() }
    }

    /// Refuses what the parser can't take. It recurses at each `{` or `(` with no limit, and it panics if
    /// the digits of a `\u` escape stop at a character outside ASCII.
    fn check_for_parser(&self) -> Result<(), Mistake> {
        if self.source.len() > limits::WORDS_BYTES {
            let message = "this file of words is larger than 256 KiB, which is the limit";
            return Err(self.mistake(Code::Limit, &self.source[..0], message, "is it the right file?"));
        }
        let mut brackets = 0;
        for line in self.source.lines().filter(|line| !line.starts_with('#')) {
            let is_id_character = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
            let after_id = line.trim_start_matches(is_id_character);
            if after_id.len() < line.len() && after_id.trim_start_matches(' ').starts_with('=') {
                brackets = 0;
            }
            brackets += line.matches(['{', '(']).count();
            if brackets > limits::PHRASE_BRACKETS {
                let message = "this phrase opens more than 100 brackets, which is the limit";
                return Err(self.mistake(Code::Limit, line, message, "simplify it"));
            }
            for (at, _) in line.match_indices('\\') {
                let Some(digits) = line[at + 1..].strip_prefix(['u', 'U']) else { continue };
                let needed = if line[at + 1..].starts_with('u') { 4 } else { 6 };
                let mut others = digits.chars().take(needed).filter(|c| !c.is_ascii_hexdigit());
                if others.next().is_some_and(|c| !c.is_ascii()) {
                    let (message, help) =
                        ("this escape has too few digits", r#"write it as in `{ "\u00A0" }`"#);
                    return Err(self.mistake(Code::Syntax, &line[at..at + 2], message, help));
                }
            }
        }
        Ok(())
    }

    fn syntax_mistake(&self, error: &ParserError) -> Mistake {
        const SHAPE: &str =
            "write each phrase as in `gained = You take { $item }`, and indent its further lines with spaces";
        const BRACES: &str =
            r#"a variable is written `{ $name }`, and a brace itself `{ "{" }` or `{ "}" }`"#;
        let (message, help) = match &error.kind {
            ErrorKind::ExpectedToken('=') => ("`=` is needed after a phrase's id".into(), SHAPE),
            ErrorKind::ExpectedToken('}') => ("a `{` is not closed here".into(), BRACES),
            ErrorKind::UnbalancedClosingBrace => ("this `}` closes nothing".into(), BRACES),
            ErrorKind::ExpectedInlineExpression => ("a variable is needed after `{`".into(), BRACES),
            ErrorKind::ExpectedMessageField { entry_id } => {
                (format!("`{entry_id}` has no text"), r#"for a phrase that says nothing, write `{ "" }`"#)
            }
            ErrorKind::MissingDefaultVariant | ErrorKind::MultipleDefaultVariants => {
                ("just one variant must be the default".into(), "mark it with a star, as in `*[other]`")
            }
            other => (format!("this can't be read as Fluent: {other}"), SHAPE),
        };
        // The parser may have gone on to the next phrase before it found something missing from this one.
        let entry = error.slice.clone().unwrap_or(0..self.source.len());
        let last = self.source[..self.source.floor_char_boundary(entry.end)].trim_end().len();
        let start = self.source.floor_char_boundary(error.pos.start.min(last).max(entry.start));
        let length = self.source[start..].chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        self.mistake(Code::Syntax, &self.source[start..start + length], message, help)
    }

    fn phrase(&self, id: &'s str, model: Option<&Phrases>) -> Result<Vec<Part>, Mistake> {
        let allowed = match model {
            Some(model) => Some(variables(model.get(id).ok_or_else(|| self.unknown_id(id, model))?)),
            None => None,
        };
        if let Some(attribute) = self.definitions[id].1.first() {
            let help = r#"remove it; to start a line of text with a full stop, write `{ "." }`"#;
            return Err(self.mistake(Code::Syntax, attribute.id.name, "a phrase has no attributes", help));
        }
        let mut resolver = Resolver { file: self, id, allowed, open: Vec::new(), depth: 0, size: 0 };
        let mut parts = Vec::new();
        resolver.reference(id, None, None, &mut parts)?;
        // On paper, phrases fill each other's variables, so repeats would multiply.
        if let Some(name) =
            variables(&parts).into_iter().find(|name| uses(&parts, name) > limits::VARIABLE_USES)
        {
            let message = format!("`{id}` shows `${name}` more than twice, which is the limit");
            return Err(self.mistake(Code::Limit, id, message, "leave one out"));
        }
        Ok(parts)
    }

    fn unknown_id(&self, id: &str, model: &Phrases) -> Mistake {
        let ids: BTreeSet<_> = model.keys().map(String::as_str).collect();
        let help = match nearest(&id.replace('-', "_"), ids) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "use an id from en.ftl; words of your own to use in other phrases are a term, `-{id}`"
            ),
        };
        self.mistake(Code::UnknownName, id, format!("there is no phrase `{id}`"), help)
    }
}

/// The most times that a variable can be shown, whichever variants are picked.
fn uses(parts: &[Part], name: &str) -> usize {
    let in_part = |part: &Part| match part {
        Part::Text(_) => 0,
        Part::Variable(shown) => usize::from(shown == name),
        Part::Select { variants, .. } => {
            variants.iter().map(|(_, parts)| uses(parts, name)).max().unwrap_or(0)
        }
    };
    parts.iter().map(in_part).sum()
}

/// Inside a term, the arguments that it was given. A term can't see the phrase's variables.
type Arguments<'s> = Option<&'s [ast::NamedArgument<&'s str>]>;

/// Resolves one phrase.
struct Resolver<'s, 'f> {
    file: &'f File<'s>,
    id: &'s str,
    allowed: Option<BTreeSet<&'f str>>,
    /// The id and the attribute of each reference that is being resolved.
    open: Vec<(&'s str, Option<&'s str>)>,
    depth: usize,
    /// The bytes of text so far, and one for each step, so that empty references count too.
    size: usize,
}

impl<'s> Resolver<'s, '_> {
    fn grow(&mut self, size: usize) -> Result<(), Mistake> {
        self.size += size;
        let limit = match (self.size > limits::PHRASE_BYTES, self.depth > limits::NESTING) {
            (true, _) => "is longer than 4,000 bytes",
            (_, true) => "is nested more than 64 deep",
            (false, false) => return Ok(()),
        };
        let message = format!("`{}`, with all that it refers to, {limit}, which is the limit", self.id);
        Err(self.file.mistake(Code::Limit, self.id, message, "simplify it"))
    }

    fn text(&mut self, text: &str, parts: &mut Vec<Part>) -> Result<(), Mistake> {
        self.grow(text.len())?;
        // A long phrase may be wrapped in its file, but each output breaks its own lines.
        let text = printable(&text.replace(['\n', '\t'], " ")).into_owned();
        match parts.last_mut() {
            Some(Part::Text(before)) => *before += &text,
            _ => parts.push(Part::Text(text)),
        }
        Ok(())
    }

    fn pattern(
        &mut self,
        pattern: &'s Pattern<'s>,
        arguments: Arguments<'s>,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text(value, parts)?,
                PatternElement::Placeable { expression } => self.expression(expression, arguments, parts)?,
            }
        }
        Ok(())
    }

    fn expression(
        &mut self,
        expression: &'s Expression<&'s str>,
        arguments: Arguments<'s>,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        self.depth += 1;
        self.grow(1)?;
        match expression {
            Expression::Inline(inline) => self.inline(inline, arguments, parts)?,
            Expression::Select { selector, variants } => self.select(selector, variants, arguments, parts)?,
        }
        self.depth -= 1;
        Ok(())
    }

    fn select(
        &mut self,
        selector: &'s InlineExpression<&'s str>,
        variants: &'s [ast::Variant<&'s str>],
        arguments: Arguments<'s>,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        let key_of = |variant: &ast::Variant<&'s str>| match variant.key {
            VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key } => key,
        };
        self.grow(variants.iter().map(|variant| key_of(variant).len()).sum())?;
        let default = variants.iter().position(|variant| variant.default).unwrap_or_default();
        let mut selected = Vec::new();
        // A term that is given no value for its selector takes the default.
        let is_left_out = matches!((selector, arguments), (InlineExpression::VariableReference { id }, Some(given))
            if !given.iter().any(|argument| argument.name.name == id.name));
        if !is_left_out {
            self.inline(selector, arguments, &mut selected)?;
        }
        let known = match selected.pop() {
            Some(Part::Variable(variable)) => {
                let mut resolved = Vec::new();
                for variant in variants {
                    let mut parts = Vec::new();
                    self.pattern(&variant.value, arguments, &mut parts)?;
                    resolved.push((key_of(variant).to_owned(), parts));
                }
                parts.push(Part::Select { variable, variants: resolved, default });
                return Ok(());
            }
            Some(Part::Text(value)) => variants.iter().find(|variant| key_of(variant) == value),
            Some(Part::Select { .. }) | None => None,
        };
        self.pattern(&known.unwrap_or(&variants[default]).value, arguments, parts)
    }

    fn inline(
        &mut self,
        inline: &'s InlineExpression<&'s str>,
        arguments: Arguments<'s>,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        match inline {
            InlineExpression::StringLiteral { value } => self.text(&unescape_unicode_to_string(value), parts),
            InlineExpression::NumberLiteral { value } => self.text(value, parts),
            InlineExpression::VariableReference { id } => self.variable(id.name, arguments, parts),
            InlineExpression::Placeable { expression } => self.expression(expression, arguments, parts),
            InlineExpression::MessageReference { id, attribute } => {
                self.reference(id.name, attribute.as_ref().map(|attribute| attribute.name), arguments, parts)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let given = arguments.as_ref().map_or(&[][..], |arguments| &arguments.named);
                let attribute = attribute.as_ref().map(|attribute| attribute.name);
                self.reference(self.file.with_sigil(id.name), attribute, Some(given), parts)
            }
            InlineExpression::FunctionReference { id, .. } => {
                let message = format!("there is no function `{}`", id.name);
                Err(self.file.mistake(Code::UnknownName, id.name, message, "use the variable by itself"))
            }
        }
    }

    fn variable(
        &mut self,
        name: &'s str,
        arguments: Arguments<'s>,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        let (message, help) = match (arguments, &self.allowed) {
            (Some(given), _) => match given.iter().find(|argument| argument.name.name == name) {
                Some(argument) => {
                    self.grow(1)?;
                    return self.inline(&argument.value, Some(&[]), parts);
                }
                None => (
                    format!("this term is given no `${name}`"),
                    format!(
                        "a term has only the values that it is given, as in `{{ -term({name}: \"value\") }}`"
                    ),
                ),
            },
            (None, Some(allowed)) if !allowed.contains(name) => {
                let listed: Vec<_> = allowed.iter().map(|name| format!("`${name}`")).collect();
                let help = match nearest(name, allowed.iter().copied()) {
                    Some(meant) => format!("did you mean `${meant}`?"),
                    None if listed.is_empty() => "it has no variables".to_owned(),
                    None => format!("it has {}", listed.join(", ")),
                };
                (format!("`{}` has no variable `${name}`", self.id), help)
            }
            (None, _) => {
                parts.push(Part::Variable(name.to_owned()));
                return Ok(());
            }
        };
        Err(self.file.mistake(Code::UnknownName, self.file.with_sigil(name), message, help))
    }

    fn reference(
        &mut self,
        id: &'s str,
        attribute: Option<&'s str>,
        arguments: Arguments<'s>,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        if self.open.contains(&(id, attribute)) {
            let message = format!("`{id}` refers to itself");
            return Err(self.file.mistake(Code::Syntax, id, message, "write its words out here"));
        }
        let pattern = self.file.definitions.get(id).and_then(|&(value, attributes)| match attribute {
            Some(name) => attributes.iter().find(|known| known.id.name == name).map(|known| &known.value),
            None => value,
        });
        let Some(pattern) = pattern else {
            let name = attribute.map_or(id.to_owned(), |attribute| format!("{id}.{attribute}"));
            let help = match &self.allowed {
                Some(allowed) if allowed.contains(id) => format!("for the variable, write `${id}`"),
                _ => "a phrase can refer only to the phrases and terms of its own file".to_owned(),
            };
            return Err(self.file.mistake(Code::UnknownName, id, format!("this file has no `{name}`"), help));
        };
        self.open.push((id, attribute));
        self.pattern(pattern, arguments, parts)?;
        self.open.pop();
        Ok(())
    }
}
