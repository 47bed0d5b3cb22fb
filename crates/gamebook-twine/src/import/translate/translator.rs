//! The state of one round of translation. The files beside this one each add the methods for one job.

use std::collections::BTreeMap;

use gamebook_core::script::{Doubts, Line, Name, Picture};
use gamebook_core::source::Span;
use rustc_hash::FxHashSet;

use super::draft_page::DraftPage;
use super::pieces::Piece;
use super::sheet::Sheet;
use super::source::Source;
use super::variables::{self, Variables};
use crate::import::omissions::{Omissions, Omitted};
use crate::import::story::{Passage, Role};
use crate::import::term;
use crate::import::tree::{Kind, Node, walk};

/// One round of translation.
pub(super) struct Translator<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) variables: &'a Variables,
    pub(super) sheet: Sheet<'a>,
    /// By path. None for a file that can't be shown.
    pub(super) pictures: &'a mut BTreeMap<String, Option<Picture>>,
    pub(super) found: Found,
    pub(super) start_begins_afresh: bool,
    /// The passage whose page is being made.
    pub(super) here: usize,
    /// The passages and widgets being read, innermost last, each by its passage and its nodes' address.
    pub(super) reading: Vec<(usize, usize)>,
    /// Where the node being read stands.
    pub(super) span: Span,
    pub(super) setting: Setting,
    pub(super) style: OpenStyles,
    /// The rolls that the expression being read needs first.
    pub(super) rolls: Vec<Piece>,
    pub(super) depth: usize,
    pub(super) included_nodes: usize,
}

/// What surrounds the nodes being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    pub(super) is_silent: bool,
    /// Whether they run is not known.
    pub(super) is_doubtful: bool,
    pub(super) is_on_timer: bool,
    /// They run after a click, when the book has already left the page.
    pub(super) is_after_click: bool,
    /// Nothing of the page comes after them.
    pub(super) is_last: bool,
}

#[derive(Clone, Default)]
pub(super) struct OpenStyles {
    /// How often each [`Style`] is open.
    pub(super) counts: [u32; 3],
    pub(super) is_heading: bool,
    pub(super) link: Option<Box<str>>,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) pages: Vec<DraftPage>,
    /// The ids of pages that are no passage.
    pub(super) extra_ids: FxHashSet<String>,
    pub(super) start: Option<Name>,
    pub(super) author: Option<String>,
    pub(super) doubts: Doubts,
    pub(super) omissions: Omissions,
    pub(super) slips: BTreeMap<(u32, u32), (Span, String, String)>,
    pub(super) doubted: FxHashSet<String>,
    pub(super) past_limit: Option<(Span, &'static str)>,
}

impl<'a> Translator<'a> {
    pub(super) fn new(
        source: &'a Source<'a>,
        variables: &'a Variables,
        omissions: Omissions,
        pictures: &'a mut BTreeMap<String, Option<Picture>>,
    ) -> Self {
        Self {
            source,
            variables,
            sheet: Sheet::new(variables),
            pictures,
            found: Found { omissions, ..Found::default() },
            start_begins_afresh: source.start_begins_afresh(),
            here: 0,
            reading: Vec::new(),
            span: Span::default(),
            setting: Setting::default(),
            style: OpenStyles::default(),
            rolls: Vec::new(),
            depth: 0,
            included_nodes: 0,
        }
    }

    pub(super) fn here(&self) -> &'a Passage {
        self.source.passage(self.here)
    }

    pub(super) fn within<T>(&mut self, setting: Setting, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.setting, setting);
        let result = read(self);
        self.setting = outer;
        result
    }

    /// Makes `source` the place of what follows. A printed string keeps the place of its macro.
    pub(super) fn locate(&mut self, source: &str) {
        let passage = self.reading.last().map_or(self.here, |reading| reading.0);
        self.span = self.source.passage(passage).span(source).unwrap_or(self.span);
    }

    /// Reports something that is left out, and gives the comment that keeps it.
    pub(super) fn omit(&mut self, kind: Omitted, source: &str) -> Piece {
        let passage = self.here();
        if kind.changes_the_game() {
            self.found.doubts.inexact.insert(passage.name.text.clone());
        }
        if kind.may_write() {
            variables::named_in(source, self.source.grammar.dialect).for_each(|name| self.doubt(&name));
            // Code that names a passage may well lead there.
            let strings = term::strings(source, self.source.grammar.dialect);
            let named = strings.filter_map(|name| self.source.grammar.names.find(&name));
            self.found
                .doubts
                .entrances
                .extend(named.map(|index| self.source.passage(index).name.text.clone()));
        }
        let page = (passage.role() == Role::Page).then_some(passage.name.text.as_str());
        Piece::Line(Line::Comment(self.found.omissions.add(kind, self.span, page, source)))
    }

    pub(super) fn doubt_changes(&mut self, nodes: &[Node]) {
        for node in walk(nodes) {
            if let Kind::Set(set) = &node.kind {
                self.doubt(&set.variable);
            }
        }
    }

    pub(super) fn doubt(&mut self, variable: &str) {
        if self.variables.is_sure(variable) {
            self.found.doubted.insert(variable.to_owned());
        }
    }
}
