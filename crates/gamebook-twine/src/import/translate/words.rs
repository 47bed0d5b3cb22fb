//! What a passage shows: words, pictures and printed values.

use gamebook_core::script::Op;
use gamebook_core::text::{Run, is_web_address};

use super::expressions::Value;
use super::pieces::{Piece, Words};
use super::selection::plain_selection;
use super::translator::Translator;
use super::variables::{Holds, named_in};
use crate::import::markup::PastLimit;
use crate::import::omissions::Omitted;
use crate::import::story::Dialect;
use crate::import::term::Term;
use crate::import::tree::{Kind, Style};

impl Translator<'_> {
    pub(super) fn prose(&mut self, kind: &Kind, source: &str, out: &mut Vec<Piece>) {
        match kind {
            _ if self.setting.is_silent => {}
            Kind::Text(text) => self.say(text, out),
            Kind::Open(style) => self.style.counts[*style as usize] += 1,
            Kind::Close(style) => {
                self.style.counts[*style as usize] = self.style.counts[*style as usize].saturating_sub(1)
            }
            Kind::Block(block) => out.push(Piece::Block(*block)),
            Kind::Picture { address, description } => self.picture(address, description, source, out),
            _ => {
                // A book has no headings, so one is a paragraph in bold.
                let was_heading =
                    std::mem::replace(&mut self.style.is_heading, matches!(kind, Kind::Heading));
                out.push(if matches!(kind, Kind::LineEnd) && !was_heading {
                    Piece::LineEnd
                } else {
                    Piece::ParagraphEnd
                });
            }
        }
    }

    pub(super) fn words(&self, text: &str) -> Words {
        let is_open = |style: Style| self.style.counts[style as usize] > 0;
        let run = Run {
            emphasis: is_open(Style::Emphasis),
            strong: is_open(Style::Strong) || self.style.is_heading,
            code: is_open(Style::Code),
            link: self.style.link.clone(),
            ..Run::plain(text)
        };
        Words { run, value: None, span: self.span }
    }

    pub(super) fn space(&self) -> Piece {
        Piece::Words(self.words(" "))
    }

    pub(super) fn say(&self, text: &str, out: &mut Vec<Piece>) {
        out.extend((!self.setting.is_silent && !text.is_empty()).then(|| Piece::Words(self.words(text))));
    }

    fn picture(&mut self, address: &str, description: &str, source: &str, out: &mut Vec<Piece>) {
        let mut words = self.words(description);
        let folder = self.source.folder;
        let load = |path: &String| folder.load(path);
        let path = folder.path(&address.trim().replace("%20", " "));
        match path.filter(|path| self.pictures.entry(path.clone()).or_insert_with_key(load).is_some()) {
            Some(path) => words.run.picture = Some(path.into()),
            None => {
                out.push(self.omit(Omitted::Media, source));
                if description.is_empty() || !is_web_address(address) {
                    return;
                }
                words.run.link = Some(address.into());
            }
        }
        out.push(Piece::Words(words));
    }

    pub(super) fn print(&mut self, term: &Term, source: &str, out: &mut Vec<Piece>) {
        let holds = self.variables.value_of(term);
        match term {
            Term::Text(text) => return self.print_markup(text, out),
            Term::Here => return self.say(&self.here().name.text, out),
            Term::Number(number) => return self.say(&number.to_string(), out),
            // SugarCube shows `$5each` or `_so_` as it is typed, unless there is such a variable.
            Term::Variable(name) if name == source && !self.variables.is_ever_set(name) => {
                let is_text = self.source.grammar.dialect == Dialect::SugarCube || name.starts_with('_');
                return self.say(if is_text { source } else { "0" }, out);
            }
            Term::Binary(Op::Add, left, right) if holds == Holds::Mixed => {
                let parts = summands(term);
                if parts.iter().copied().any(leaves_markup_open) {
                    return self.print_split_markup(&parts, source, out);
                }
                self.print(left, source, out);
                return self.print(right, source, out);
            }
            _ => {}
        }
        let outcomes = match holds {
            Holds::Truth => self.outcomes(&Term::Choose(Box::new([
                term.clone(),
                Term::text("true"),
                Term::text("false"),
            ]))),
            Holds::Number if plain_selection(term).is_some() => None,
            _ => self.outcomes(term),
        };
        if let Some(mut outcomes) = outcomes {
            if matches!(term, Term::Variable(name) if !self.source.set_at_first.contains(name.as_str()))
                && matches!(&holds, Holds::Strings(strings) if !strings.contains(""))
                && let Some(is_set) = self.truth(term)
            {
                outcomes.insert(0, (Some(is_set.opposite()), Term::text("")));
            }
            return self.for_each(outcomes, out, |this, term, out| this.print(term, source, out));
        }
        if let Some(Value::Number(number) | Value::Unset(number)) = self.value(term) {
            let value = Some(self.settled(number));
            out.append(&mut self.rolls);
            return out
                .extend((!self.setting.is_silent).then(|| Piece::Words(Words { value, ..self.words("") })));
        }
        self.rolls.clear();
        out.push(self.omit(Omitted::Print, source));
        if let Term::Variable(name) = term {
            self.say(&format!("[{}]", &name[1..]), out);
        }
        self.salvage_quoted_links(source, out);
    }

    /// A printed string is read as markup, so it may hold links.
    fn print_markup(&mut self, text: &str, out: &mut Vec<Piece>) {
        self.spend(text.len() / 20);
        match self.source.grammar.phrase(text) {
            Ok(nodes) => {
                // What a string does was not seen when the variables were surveyed.
                self.doubt_changes(&nodes);
                self.nodes(&nodes, out);
            }
            Err(PastLimit { message, .. }) => _ = self.found.past_limit.get_or_insert((self.span, message)),
        }
    }

    /// Prints a link or macro that is in parts. If some vary, the passages that it may mean are offered.
    fn print_split_markup(&mut self, parts: &[&Term], source: &str, out: &mut Vec<Piece>) {
        let text: String =
            parts.iter().map(|part| if let Term::Text(text) = part { text } else { "…" }).collect();
        if parts.iter().all(|part| matches!(part, Term::Text(_))) {
            return self.print_markup(&text, out);
        }
        named_in(&text, self.source.grammar.dialect).for_each(|variable| self.doubt(&variable));
        self.computed_link(None, source, out);
        self.salvage_links(&text, out);
        parts.iter().for_each(|part| self.offer_strings_of(part, None, out));
    }
}

/// The parts of `a + b + c`, in order.
fn summands(term: &Term) -> Vec<&Term> {
    match term {
        Term::Binary(Op::Add, left, right) => [summands(left), summands(right)].concat(),
        _ => vec![term],
    }
}

fn leaves_markup_open(part: &Term) -> bool {
    let Term::Text(text) = part else { return false };
    [("[[", "]]"), ("<<", ">>")].iter().any(|(open, close)| text.rfind(open) > text.rfind(close))
}
