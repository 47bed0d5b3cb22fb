//! Lowers a book's script to its [`Story`], resolving names and checking types on the way.
//!
//! A mistake is noted and lowering goes on, so that one run reports them all.

mod declarations;
mod effects;
mod fight;
mod pages;
mod terms;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::ids::{NOWHERE, PageId, SegmentId, Target, VarId};
use crate::interval::Interval;
use crate::script::Name;
use crate::source::Span;
use crate::story::{MissingLink, Page, Role, Story, Type, Var};
use crate::{Book, Code};

/// Looking for a near name takes time in the number of names, so only the first mistakes get one.
const MISTAKES_WITH_SUGGESTIONS: usize = 100;

impl<'b> Story<'b> {
    /// Lowers the whole book.
    pub fn of(book: &'b Book) -> Self {
        let mut lowering = Lowering::new(book);
        let pages = (0..book.len()).map(|page| lowering.page(PageId::new(page))).collect();
        Self { pages, ..lowering.story }
    }
}

/// Gives a story's pages one at a time, so that a long book need never be in memory twice.
pub(crate) struct Lowering<'b> {
    book: &'b Book,
    /// All but the pages.
    pub(crate) story: Story<'b>,
    /// The variables and options.
    names: FxHashMap<&'b str, VarId>,
    /// For each page that a rule asks about, whether the reader has left it.
    visited: FxHashMap<PageId, VarId>,
    /// The foe's stamina and the lead, which all fights share.
    fight_vars: Option<[VarId; 2]>,
    /// For each variable, the `@when`s that read it.
    watchers: FxHashMap<VarId, Vec<usize>>,
    /// For each `@when`, what notes that it held before a change.
    held: Vec<VarId>,
    watch_tests: usize,
    here: OpenPage<'b>,
}

/// The page being lowered.
struct OpenPage<'b> {
    id: PageId,
    page: Page<'b>,
    /// The `@roll`s whose blocks are still open.
    rolls: Vec<(&'b str, VarId)>,
    has_offer: bool,
    /// Where a choice that leads to this same page goes on, if not at its top.
    resume: Option<SegmentId>,
}

impl OpenPage<'_> {
    fn new(id: PageId) -> Self {
        Self { id, page: Page::default(), rolls: Vec::new(), has_offer: false, resume: None }
    }
}

impl<'b> Lowering<'b> {
    /// Lowers all that stands before the first page.
    pub(crate) fn new(book: &'b Book) -> Self {
        let mut lowering = Self {
            book,
            story: Story {
                book,
                vars: IndexVec::new(),
                watches: Vec::new(),
                fights: IndexVec::new(),
                start: Vec::new(),
                start_page: NOWHERE,
                pages: Vec::new(),
                missing: IndexVec::new(),
                errors: Vec::new(),
            },
            names: FxHashMap::default(),
            visited: FxHashMap::default(),
            fight_vars: None,
            watchers: FxHashMap::default(),
            held: Vec::new(),
            watch_tests: 0,
            here: OpenPage::new(NOWHERE),
        };
        lowering.declare_names();
        lowering.start_values();
        lowering.watches();
        lowering.check_old_names();
        lowering.first_page();
        lowering
    }

    fn new_var(&mut self, role: Role<'b>, ty: Type, range: Interval) -> VarId {
        self.story.vars.push(Var { role, ty, range, cap: None, is_read: false, is_changed: false })
    }

    fn target(&mut self, name: &Name) -> Target {
        if let Some(page) = self.book.position(&name.text) {
            return Target::Page(PageId::new(page));
        }
        Target::Missing(self.story.missing.push(MissingLink { page: self.here.id, target: name.clone() }))
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) {
        let error = self.book.diagnostic(code, span, message).with_help(help);
        self.story.errors.push(match self.book.pages().get(self.here.id.index()) {
            Some(page) => error.on_page(page.id()),
            None => error,
        });
    }

    fn suggest<'n>(&self, typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<String> {
        if self.story.errors.len() >= MISTAKES_WITH_SUGGESTIONS {
            return None;
        }
        crate::spelling::nearest(typed, names).map(|name| format!("did you mean `{name}`?"))
    }

    fn suggest_page(&self, typed: &str) -> Option<String> {
        self.suggest(typed, self.book.pages().iter().map(|page| page.id()))
    }
}
