//! Makes a book of a story's passages.
//!
//! A variable that changes in a way that a book can't follow is *unsure*, and no condition on it can be
//! read. That may make more variables unsure, so the story is translated again until none is added.

mod back_links;
mod expressions;
mod glue;
mod jumps;
mod layout;
mod nodes;
mod pages;
mod pieces;
mod ranges;
mod restarts;
mod selection;
mod sheet;
mod temporaries;
mod variables;
mod words;

use std::collections::BTreeMap;

use gamebook_core::script::{Doubts, Line, Name, Picture};
use gamebook_core::source::Span;
use gamebook_core::{Code, Page};
use rustc_hash::{FxHashMap, FxHashSet};

use self::pieces::Piece;
use self::sheet::Sheet;
use self::variables::Variables;
use super::markup::{Grammar, PastLimit};
use super::omissions::{Omissions, Omitted};
use super::story::{Names, Passage, Role, Story};
use super::term::Term;
use super::tree::{Kind, Node, Nodes, walk};
use crate::imported::{Imported, Pictures};

/// After this many rounds, every variable is taken to be unsure.
const MOST_ROUNDS: usize = 12;

pub(super) fn translate(story: &Story, omissions: Omissions, folder: &dyn Pictures, imported: &mut Imported) {
    let names = Names::of(&story.passages);
    let grammar = Grammar { dialect: story.dialect(), names: &names };
    let Some(trees) = parse(story, grammar, imported) else { return };
    let source = Source::new(story, grammar, &trees, folder);
    let (mut variables, mut pictures) = (Variables::of(&trees), BTreeMap::new());
    for round in 1.. {
        if round == MOST_ROUNDS {
            variables.doubt_all();
        }
        let mut translator = Translator::new(&source, &variables, omissions.clone(), &mut pictures);
        translator.story();
        let Translator { found, sheet, .. } = translator;
        if let Some((span, message)) = found.past_limit {
            return imported.report(
                Code::Limit,
                span,
                message,
                "simplify the passage, or split it into several",
            );
        }
        if found.doubted.is_empty() {
            found.into_book(sheet, imported);
            break;
        }
        drop(sheet);
        variables.doubt(found.doubted);
    }
    imported.pictures = pictures.into_iter().filter_map(|(path, picture)| Some((path, picture?))).collect();
}

fn parse<'a>(story: &'a Story, grammar: Grammar, imported: &mut Imported) -> Option<Vec<Nodes<'a>>> {
    let tree = |passage: &'a Passage| match passage.role() {
        Role::Script | Role::Stylesheet | Role::Media => Some(Vec::new()),
        _ => grammar
            .passage(&passage.text)
            .map_err(|PastLimit { message, source }| {
                let span = passage.span(source).unwrap_or(passage.name.span);
                imported.report(
                    Code::Limit,
                    span,
                    message,
                    "close what is left open, or split the passage into several",
                );
            })
            .ok(),
    };
    story.passages.iter().map(tree).collect()
}

/// The story, parsed.
struct Source<'a> {
    story: &'a Story,
    grammar: Grammar<'a>,
    trees: &'a [Nodes<'a>],
    /// Each with the passage that defines it.
    widgets: FxHashMap<&'a str, (usize, &'a [Node<'a>])>,
    start: Option<usize>,
    /// The passages that the start or some link names.
    linked: FxHashSet<usize>,
    /// The passages that some other includes by name.
    included: FxHashSet<usize>,
    /// The variables that get a value as the story starts.
    set_at_first: FxHashSet<&'a str>,
    marks_endings: bool,
    folder: &'a dyn Pictures,
}

impl<'a> Source<'a> {
    fn new(story: &'a Story, grammar: Grammar<'a>, trees: &'a [Nodes<'a>], folder: &'a dyn Pictures) -> Self {
        let nodes =
            trees.iter().enumerate().flat_map(|(passage, tree)| walk(tree).map(move |node| (passage, node)));
        let widgets = nodes.filter_map(|(passage, node)| match &node.kind {
            Kind::Widget(name, body) => Some((name.as_str(), (passage, body.as_slice()))),
            _ => None,
        });
        let targets = trees.iter().flat_map(|tree| walk(tree)).filter_map(|node| match &node.kind {
            Kind::Link { target: Some(Term::Text(name)), .. } | Kind::Goto(Term::Text(name)) => Some(name),
            _ => None,
        });
        let start = story.start.as_ref().and_then(|start| grammar.names.find(&start.text));
        let linked = targets.filter_map(|name| grammar.names.find(name)).chain(start).collect();
        let included = trees.iter().flat_map(|tree| walk(tree)).filter_map(|node| match &node.kind {
            Kind::Include(Term::Text(name)) => grammar.names.find(name),
            _ => None,
        });
        let first =
            (0..trees.len()).filter(|&index| story.passages[index].role() == Role::Startup).chain(start);
        Self {
            story,
            grammar,
            trees,
            widgets: widgets.collect(),
            start,
            linked,
            included: included.collect(),
            set_at_first: first.flat_map(|index| variables::set_afresh(&trees[index])).collect(),
            marks_endings: story.passages.iter().any(|passage| passage.outcome().is_some()),
            folder,
        }
    }

    fn passage(&self, index: usize) -> &'a Passage {
        &self.story.passages[index]
    }

    /// Whether the passage is a page. A special one is too, if the story starts there or links to it.
    fn is_page(&self, index: usize) -> bool {
        self.passage(index).role() == Role::Page || self.linked.contains(&index)
    }

    /// The id of the page that a link means, whether or not there is one.
    fn id(&self, name: &str) -> String {
        self.grammar.names.find(name).map_or(name.trim(), |index| &self.passage(index).name.text).to_owned()
    }
}

/// One round of translation.
struct Translator<'a> {
    source: &'a Source<'a>,
    variables: &'a Variables,
    sheet: Sheet<'a>,
    /// By path. None for a file that can't be shown.
    pictures: &'a mut BTreeMap<String, Option<Picture>>,
    found: Found,
    start_begins_afresh: bool,
    /// The passage whose page is being made.
    here: usize,
    /// The passages and widgets being read, innermost last, each by its passage and its nodes' address.
    reading: Vec<(usize, usize)>,
    /// Where the node being read stands.
    span: Span,
    setting: Setting,
    style: words::OpenStyles,
    /// The rolls that the expression being read needs first.
    rolls: Vec<Piece>,
    depth: usize,
    included_nodes: usize,
}

/// What surrounds the nodes being read.
#[derive(Clone, Copy, Default)]
struct Setting {
    is_silent: bool,
    /// Whether they run is not known.
    is_doubtful: bool,
    is_on_timer: bool,
    /// They run after a click, when the book has already left the page.
    is_after_click: bool,
    /// Nothing of the page comes after them.
    is_last: bool,
}

#[derive(Default)]
struct Found {
    pages: Vec<DraftPage>,
    /// The ids of pages that are no passage.
    extra_ids: FxHashSet<String>,
    start: Option<Name>,
    author: Option<String>,
    doubts: Doubts,
    omissions: Omissions,
    slips: BTreeMap<(u32, u32), (Span, String, String)>,
    doubted: FxHashSet<String>,
    past_limit: Option<(Span, &'static str)>,
}

struct DraftPage {
    id: Name,
    title: Option<String>,
    lines: Vec<Line>,
    /// The name of the passage that it is all or part of.
    passage: String,
}

impl<'a> Translator<'a> {
    fn new(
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
            style: words::OpenStyles::default(),
            rolls: Vec::new(),
            depth: 0,
            included_nodes: 0,
        }
    }

    fn here(&self) -> &'a Passage {
        self.source.passage(self.here)
    }

    fn within<T>(&mut self, setting: Setting, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.setting, setting);
        let result = read(self);
        self.setting = outer;
        result
    }

    /// Makes `source` the place of what follows. A printed string keeps the place of its macro.
    fn locate(&mut self, source: &str) {
        let passage = self.reading.last().map_or(self.here, |reading| reading.0);
        self.span = self.source.passage(passage).span(source).unwrap_or(self.span);
    }

    /// Reports something that is left out, and gives the comment that keeps it.
    fn omit(&mut self, kind: Omitted, source: &str) -> Piece {
        let passage = self.here();
        if kind.changes_the_game() {
            self.found.doubts.inexact.insert(passage.name.text.clone());
        }
        if kind.may_write() {
            variables::named_in(source, self.source.grammar.dialect).for_each(|name| self.doubt(&name));
            // Code that names a passage may well lead there.
            let strings = super::term::strings(source, self.source.grammar.dialect);
            let named = strings.filter_map(|name| self.source.grammar.names.find(&name));
            self.found
                .doubts
                .entrances
                .extend(named.map(|index| self.source.passage(index).name.text.clone()));
        }
        let page = (passage.role() == Role::Page).then_some(passage.name.text.as_str());
        Piece::Line(Line::Comment(self.found.omissions.add(kind, self.span, page, source)))
    }

    fn doubt_changes(&mut self, nodes: &[Node]) {
        for node in walk(nodes) {
            if let Kind::Set(set) = &node.kind {
                self.doubt(&set.variable);
            }
        }
    }

    fn doubt(&mut self, variable: &str) {
        if self.variables.is_sure(variable) {
            self.found.doubted.insert(variable.to_owned());
        }
    }
}

impl Found {
    fn into_book(mut self, mut sheet: Sheet, imported: &mut Imported) {
        back_links::resolve(&mut self.pages, &self.extra_ids, &mut sheet);
        sheet.count_visits(&mut self.pages);
        let (variables, comments) = sheet.declarations(&self.pages);
        for DraftPage { id, title, lines, .. } in self.pages {
            imported.pages.push(Page::from_script(id, title, layout::with_choices_last(lines)));
        }
        for (span, message, help) in self.slips.into_values() {
            imported.report(Code::NearMiss, span, message, help);
        }
        self.omissions.report(imported);
        imported.comments.extend(comments);
        (imported.variables, imported.start, imported.author, imported.doubts) =
            (variables, self.start, self.author, self.doubts);
    }
}
