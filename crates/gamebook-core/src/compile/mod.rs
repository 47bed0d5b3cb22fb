//! Turns a book's script into its [`Program`], resolving names and checking types on the way.
//!
//! A mistake is noted and compiling goes on, so that one run reports them all.

mod caption;
mod declarations;
mod effects;
mod expressions;
mod fight;
mod pages;

use rustc_hash::FxHashMap;

use crate::compiled::{
    Instr, Interval, MissingLink, NOWHERE, PageCode, PageId, Pc, Program, Slot, SlotInfo, Target,
};
use crate::script::Name;
use crate::source::Span;
use crate::{Book, Code, Diagnostic};

pub(crate) fn compile(book: &Book) -> Program {
    let mut compiler = Compiler {
        book,
        program: with_room_for(book),
        names: FxHashMap::default(),
        rolls: Vec::new(),
        roll_slots: Vec::new(),
        fight_slots: None,
        watchers: FxHashMap::default(),
        watch_tests: 0,
        page: NOWHERE,
    };
    compiler.declare_names();
    compiler.start_values();
    compiler.watches();
    compiler.check_old_names();
    compiler.first_page();
    for page in 0..book.len() {
        compiler.page(page as PageId);
    }
    compiler.program
}

/// Room that is never used costs nothing, while a list that outgrows its room is copied.
fn with_room_for(book: &Book) -> Program {
    let lines: usize = book.pages().iter().map(|page| page.lines().len()).sum();
    Program {
        code: Vec::with_capacity(2 * lines + book.len()),
        phrases: Vec::with_capacity(lines),
        choices: Vec::with_capacity(lines),
        pages: book.pages().iter().map(|_| PageCode::default()).collect(),
        ..Program::default()
    }
}

struct Compiler<'a> {
    book: &'a Book,
    program: Program,
    names: FxHashMap<&'a str, Binding>,
    /// The `@roll`s whose blocks are still open.
    rolls: Vec<NamedRoll<'a>>,
    /// The slot of any page's first `@roll`, of its second, and so on.
    roll_slots: Vec<Slot>,
    /// The foe's stamina and the result of a round, which all fights share.
    fight_slots: Option<[Slot; 2]>,
    /// For each slot, the `@when`s that read it.
    watchers: FxHashMap<Slot, Vec<u32>>,
    watch_tests: usize,
    page: PageId,
}

#[derive(Clone, Copy)]
struct Binding {
    slot: Slot,
    kind: NameKind,
    ty: Type,
    range: Interval,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NameKind {
    Variable,
    Option,
    Roll,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Number,
    Truth,
    /// After a mistake; it fits anywhere, so that the mistake is reported once.
    Unknown,
}

#[derive(Clone)]
struct NamedRoll<'a> {
    name: &'a Name,
    binding: Binding,
}

/// Looking for a near name takes time in the number of names, so only the first mistakes get one.
const MISTAKES_WITH_SUGGESTIONS: usize = 100;

impl Compiler<'_> {
    fn here(&self) -> Pc {
        self.program.code.len() as Pc
    }

    fn emit(&mut self, instr: Instr) -> Pc {
        self.program.code.push(instr);
        self.here() - 1
    }

    /// Points the jump at `from` to the next instruction to be emitted.
    fn land(&mut self, from: Pc) {
        let here = self.here();
        if let Instr::Unless { to, .. } | Instr::Jump(to) = &mut self.program.code[from as usize] {
            *to = here;
        }
    }

    fn new_slot(&mut self, range: Interval) -> Slot {
        let (low, high) = range.within_i32();
        self.program.slots.push(SlotInfo { low, high, is_read: false, is_changed: false });
        self.program.slots.len() as Slot - 1
    }

    /// Makes room in a shared slot for another user's values.
    fn widen(&mut self, slot: Slot, range: Interval) {
        let (info, (low, high)) = (&mut self.program.slots[slot as usize], range.within_i32());
        (info.low, info.high) = (info.low.min(low), info.high.max(high));
    }

    fn target(&mut self, name: &Name) -> Target {
        self.book.position(&name.text).map(|page| Target::Page(page as PageId)).unwrap_or_else(|| {
            self.program.missing.push(MissingLink { page: self.page, target: name.clone() });
            Target::Missing(self.program.missing.len() as u32 - 1)
        })
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) {
        let error = self.book.diagnostic(code, span, message).with_help(help);
        let error: Diagnostic = match self.book.pages().get(self.page as usize) {
            Some(page) => error.on_page(page.id()),
            None => error,
        };
        self.program.errors.push(error);
    }

    fn suggest<'n>(&self, typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<String> {
        if self.program.errors.len() >= MISTAKES_WITH_SUGGESTIONS {
            return None;
        }
        crate::spelling::nearest(typed, names).map(|name| format!("did you mean `{name}`?"))
    }

    fn suggest_page(&self, typed: &str) -> Option<String> {
        self.suggest(typed, self.book.pages().iter().map(|page| page.id()))
    }
}
