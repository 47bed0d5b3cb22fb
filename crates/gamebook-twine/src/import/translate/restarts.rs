//! Tells a link that starts the story over from one that only leads back to the first passage.

use gamebook_core::script::Line;
use rustc_hash::FxHashSet;

use super::pieces::{self, Piece};
use super::variables::{named_in, set_afresh};
use super::{Source, Translator};
use crate::import::omissions::Omitted;
use crate::import::story::ONWARD_TAG;
use crate::import::story::Role;
use crate::import::term::Term;
use crate::import::tree::{self, Kind};

impl Translator<'_> {
    /// Takes away a passage's only link, if that starts the story over.
    pub(super) fn end_if_it_restarts(&mut self, own: &mut [Piece]) {
        let (passage, start) =
            (self.here(), self.source.story.start.as_ref().map(|start| self.source.id(&start.text)));
        let leading: Vec<usize> =
            (0..own.len()).filter(|&at| pieces::any(&own[at..=at], &Piece::leads_on)).collect();
        let [at] = leading[..] else { return };
        let Piece::Link(Line::Choice(choice), words) = &own[at] else { return };
        let label = choice.label();
        let starts_over = self.start_begins_afresh || passage.outcome().is_some() || says_start_over(&label);
        if Some(choice.target()) == start.as_deref()
            && choice.target() != passage.name.text
            && starts_over
            && !passage.has_tag(ONWARD_TAG)
        {
            self.span = choice.link().span;
            let (words, source) = (words.clone(), format!("[[{label}->{}]]", choice.target()));
            let Piece::Line(comment) = self.omit(Omitted::Restart, &source) else { return };
            own[at] = Piece::Link(comment, words);
        }
    }
}

impl Source<'_> {
    /// Whether coming to the start passage is like a new game: it sets every variable that any page changes.
    pub(super) fn start_begins_afresh(&self) -> bool {
        let Some(start) = self.start else { return false };
        let reset: FxHashSet<_> = set_afresh(&self.trees[start]).collect();
        let is_reset = |variable: &str| variable.starts_with('_') || reset.contains(variable);
        let names_only_reset = |code| named_in(code, self.grammar.dialect).all(|name| is_reset(&name));
        let counts_visits =
            |term: &Term| term.parts().any(|part| matches!(part, Term::Visits(_) | Term::InHistory(_)));
        let played = (0..self.trees.len()).filter(|&index| self.passage(index).role() != Role::Startup);
        played.flat_map(|index| tree::walk(&self.trees[index])).all(|node| match &node.kind {
            Kind::Set(set) => is_reset(&set.variable),
            Kind::Omitted(kind) if kind.may_write() => names_only_reset(node.source),
            Kind::Call(_) => names_only_reset(node.source),
            Kind::If(arms) => !arms.iter().filter_map(|arm| arm.condition.as_ref()).any(counts_visits),
            _ => true,
        })
    }
}

fn says_start_over(label: &str) -> bool {
    const SIGNS: [&str; 6] = [" again ", " restart ", " start over ", " replay ", " new game ", " retry "];
    let words = format!(" {} ", label.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "));
    SIGNS.iter().any(|sign| words.contains(sign))
}
