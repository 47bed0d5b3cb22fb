//! A choice line: `.target Label @if … @once @set …`.

use gamebook_core::Choice;
use gamebook_core::script::{ChoiceRules, Line, Name};

use super::cursor::{Cursor, Mistake, Parsed};
use super::markdown::Markup;
use super::parser::Parser;
use super::{directives, expression, page};
use crate::quoting::spell_page;

impl Parser<'_> {
    pub(super) fn choice_line(&mut self, line: Cursor) -> Parsed {
        self.open_page(&line, "this choice")?;
        let mut cursor = line;
        cursor.eat(".");
        let dot = cursor.last_span();
        let target = cursor.page_name(".cellar Go down")?;
        let target = Name { span: dot.to(cursor.last_span()), ..target };
        if !cursor.is_after_gap() {
            return Err(page::stuck_to_name(&cursor, '.'));
        }
        let rest = cursor.rest();
        let starts_word = |at: &usize| rest[..*at].chars().next_back().is_none_or(char::is_whitespace);
        let words = cursor
            .take(memchr::memchr_iter(b'@', rest.as_bytes()).find(starts_word).unwrap_or(rest.len()))
            .trim_end();
        if words.is_empty() {
            let help =
                format!("say what the reader does, as in `.{} Open the door`", spell_page(&target.text));
            return Err(Mistake::syntax(target.span, "this choice has no label", help));
        }
        self.suspects.look_at_label(line.file(), words, &self.draft.book);
        let mut markup = Markup::default();
        markup.add(line.file(), words)?;
        let label = self.phrase(markup, line.file().span(words));
        let choice = Choice::from_script(label, target, rules(&mut cursor)?);
        self.open_page(&line, "this choice")?.push(Line::Choice(choice));
        Ok(())
    }
}

fn rules(cursor: &mut Cursor) -> Parsed<ChoiceRules> {
    let mut rules = ChoiceRules::default();
    while !cursor.is_done() {
        if !cursor.rest().starts_with('@') {
            cursor.finish(".shop Buy the rope @if gold >= 3 @set gold -= 3 @gain rope")?;
        }
        let (word, slip) = directives::take_word(cursor)?;
        slip.map_or(Ok(()), Err)?;
        let span = cursor.last_span();
        match word {
            "if" if rules.condition.is_some() => {
                return Err(Mistake::syntax(
                    span,
                    "this choice has two `@if`s",
                    "join the conditions with `and`",
                ));
            }
            "if" => rules.condition = Some(expression::parse_condition(cursor)?),
            "once" => rules.once = true,
            "set" | "gain" | "drop" => rules.effects.push(page::effect(word, cursor)?),
            "end" => {
                return Err(Mistake::syntax(
                    span,
                    "a choice's `@if` needs no `@end`",
                    "remove it, or move it to a line of its own if it closes a block",
                ));
            }
            _ => {
                let help = "a choice takes `@if`, `@once`, `@set`, `@gain` and `@drop`; put this on the page that it leads to";
                return Err(Mistake::syntax(span, format!("`@{word}` can't stand on a choice"), help));
            }
        }
    }
    Ok(rules)
}
