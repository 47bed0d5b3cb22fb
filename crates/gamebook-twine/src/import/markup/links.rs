//! Links in double brackets: `[[a]]`, `[[a|b]]`, `[[a->b]]`, `[[b<-a]]`, and any of them with a setter.

use super::parser::Parser;
use crate::import::story::Dialect;
use crate::import::term::{Term, tokens};
use crate::import::tree::{Kind, Nodes};

/// What stands between a link's outer brackets: `label|target`, and then each `[part]` after it.
pub(super) struct Brackets<'a> {
    pub(super) parts: Vec<&'a str>,
    pub(super) length: usize,
}

impl<'a> Brackets<'a> {
    /// Reads `[…][…]]`: a link or a picture, after its first bracket. If it fails, says how far it read.
    pub(super) fn parse(text: &'a str) -> Result<Self, usize> {
        let (mut parts, mut start, mut depth, mut at) = (Vec::new(), 1, 0, 1);
        loop {
            match &text.as_bytes()[at.min(text.len())..] {
                [] | [b'\n', ..] => return Err(at),
                [b'"' | b'\'', ..] if !parts.is_empty() => {
                    at += tokens::string(&text[at..]).ok_or(text.len())?.1 - 1
                }
                [b'[', ..] => depth += 1,
                [b']', ..] if depth > 0 => depth -= 1,
                [b']', next @ (b']' | b'['), ..] => {
                    parts.push(&text[start..at]);
                    if *next == b']' {
                        return Ok(Self { parts, length: at + 2 });
                    }
                    (start, at) = (at + 2, at + 1);
                }
                [b']', ..] => return Err(at),
                _ => {}
            }
            at += 1;
        }
    }

    /// The label, if there is one, and the target. Of several arrows, the outermost counts.
    pub(super) fn sides(&self) -> (Option<&'a str>, &'a str) {
        let inside = self.parts[0];
        let leftward = || inside.split_once("<-").map(|(target, label)| (label, target));
        let sides = inside.rsplit_once("->").or_else(leftward).or_else(|| inside.rsplit_once('|'));
        sides.map_or((None, inside), |(label, target)| (Some(label), target))
    }
}

impl<'a> Parser<'a, '_> {
    /// The link that starts the rest. In `[[[Go]]]`, the first bracket is not the link's.
    pub(super) fn brackets(&mut self) -> Option<Brackets<'a>> {
        let inside =
            self.rest.strip_prefix('[').filter(|rest| rest.starts_with('[') && !rest.starts_with("[["))?;
        let brackets = Brackets::parse(inside).map_err(|read| self.spend(read)).ok()?;
        let are_hooks = self.grammar.dialect == Dialect::Harlowe
            && brackets.parts.get(1).is_some_and(|part| !part.starts_with('$'));
        if are_hooks || brackets.sides().1.trim().is_empty() {
            self.spend(brackets.length);
            return None;
        }
        Some(brackets)
    }

    pub(super) fn link(&mut self, nodes: &mut Nodes<'a>) -> Option<()> {
        let brackets = self.brackets()?;
        let source = self.take(1 + brackets.length);
        nodes.push(self.link_of(&brackets, source).at(source));
        Some(())
    }

    pub(super) fn link_of(&mut self, brackets: &Brackets<'a>, source: &'a str) -> Kind<'a> {
        let (label, target) = brackets.sides();
        let label = label.unwrap_or(target).trim();
        let is_quoted = self.grammar.dialect == Dialect::SugarCube && label.starts_with(['"', '\'']);
        let label = match is_quoted.then(|| Term::parse(label, Dialect::SugarCube)) {
            Some(Term::Unreadable) | None => self.phrase(label),
            Some(value) => vec![Kind::Print(value).at(source)],
        };
        let body = brackets.parts.get(1).map(|setter| self.assignments(setter, source)).unwrap_or_default();
        Kind::Link { label, target: Some(self.target(target)), body }
    }

    /// A passage's name if there is such a passage, and otherwise perhaps an expression.
    pub(super) fn target(&self, written: &str) -> Term {
        let trimmed = written.trim();
        let is_call =
            trimmed.ends_with(')') && trimmed.split_once('(').is_some_and(|(name, _)| !name.contains(' '));
        let has_variable = trimmed.split('$').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        let may_be_code = is_call || has_variable || trimmed.starts_with(['"', '\'', '_']);
        if self.grammar.names.find(written).is_some()
            || !may_be_code
            || gamebook_core::text::is_web_address(trimmed)
        {
            return Term::text(written);
        }
        match Term::parse(trimmed, self.grammar.dialect) {
            Term::Unreadable if !is_call && !has_variable => Term::text(written),
            term => term,
        }
    }
}
