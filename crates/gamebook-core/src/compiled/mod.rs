//! The rules with their names resolved: the one form that playing, solving and simulating run.
//!
//! All state is a row of bounded integers, the *slots*, and a story's steps become formulas and jumps.

mod dice;
mod formula;
mod machine;

use std::sync::Arc;

use index_vec::IndexVec;
use serde::Serialize;

pub use dice::{DiceSource, Generator};
pub use formula::{Formula, Node, RollCaption, RollResult};
pub use machine::{Cue, Halt, Host, Machine, Rolled};

pub use crate::ids::{
    ChoiceId, EndingId, FightId, FormulaId, IdRange, LinkId, NOWHERE, NodeId, PageId, Pc, PhraseId, Slot,
    Target,
};
pub use crate::interval::Interval;
use crate::script::Name;
use crate::source::Span;
pub use crate::story::MissingLink;
use crate::text::{BlockKind, Join, Run};
use crate::{Diagnostic, Outcome, Value};

#[derive(Debug, Default)]
pub struct Program {
    /// The start values come first, then each page's code in order.
    pub code: IndexVec<Pc, Instr>,
    /// The book's variables in order, then its options in order, then the rest.
    pub slots: IndexVec<Slot, SlotInfo>,
    pub nodes: IndexVec<NodeId, Node>,
    pub formulas: IndexVec<FormulaId, Formula>,
    pub phrases: IndexVec<PhraseId, PhraseCode>,
    pub pages: IndexVec<PageId, PageCode>,
    pub choices: IndexVec<ChoiceId, ChoiceCode>,
    pub endings: IndexVec<EndingId, EndingCode>,
    pub fights: IndexVec<FightId, FightCode>,
    pub watches: Vec<WatchCode>,
    pub missing: IndexVec<LinkId, MissingLink>,
    /// One for each of the book's variables.
    pub variables: Vec<VariableCode>,
    pub start_page: PageId,
    /// With any of these, the program must not be run.
    pub errors: Vec<Diagnostic>,
    /// Rolls whose names nothing reads.
    pub unused_rolls: Vec<Name>,
    /// The first line of each stretch that comes after its page has been left.
    pub dead_lines: Vec<(PageId, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instr {
    Say {
        phrase: PhraseId,
        kind: BlockKind,
        join: Join,
    },
    /// Ends the paragraph.
    Break,
    /// Stores the value, clamped to the slot's range.
    Set {
        slot: Slot,
        value: FormulaId,
        /// Whether it counts towards the limit on lines between choices.
        is_line: bool,
    },
    /// Jumps ahead if the test is false.
    Unless {
        test: FormulaId,
        to: Pc,
        is_line: bool,
    },
    Jump(Pc),
    Offer(ChoiceId),
    /// Waits for the reader to pick among the choices offered.
    Stop,
    Goto(Target),
    /// The same, where a `@when` takes the story out of the reader's hands.
    Divert(Target),
    End(EndingId),
    /// Shows that this fight begins.
    Foe(FightId),
    /// Shows the round of this fight that was just rolled.
    Round(FightId),
}

#[derive(Clone, Debug)]
pub struct SlotInfo {
    pub low: i32,
    pub high: i32,
    /// Whether any rule or text that the author wrote reads it.
    pub is_read: bool,
    /// Whether any effect changes it.
    pub is_changed: bool,
}

impl SlotInfo {
    #[inline(always)]
    pub fn clamp(&self, value: i32) -> i32 {
        value.max(self.low).min(self.high)
    }
}

#[derive(Debug, Serialize)]
pub struct VariableCode {
    #[serde(skip)]
    pub start: FormulaId,
    /// For a capped stat, the slot that keeps its start value.
    pub cap: Option<Slot>,
    pub is_truth: bool,
}

impl VariableCode {
    pub fn value(&self, raw: i32) -> Value {
        if self.is_truth { Value::Truth(raw != 0) } else { Value::Number(raw) }
    }
}

#[derive(Debug)]
pub struct PhraseCode {
    pub runs: Arc<[Run]>,
    /// What its `value` runs stand for.
    pub values: IdRange<FormulaId>,
}

#[derive(Debug, Default)]
pub struct PageCode {
    /// Its lines, then the code of each of its choices.
    pub code: IdRange<Pc>,
    pub choices: IdRange<ChoiceId>,
    /// Set on leaving the page. It has one only if some rule asks.
    pub visited: Option<Slot>,
    pub fight: Option<FightId>,
    /// Its `@roll`s in order. Pages share their roll slots.
    pub rolls: Vec<(String, Slot)>,
}

#[derive(Debug)]
pub struct ChoiceCode {
    pub page: PageId,
    pub entry: Pc,
    pub label: PhraseId,
    pub target: Target,
    pub once: Option<Slot>,
    pub is_attack: bool,
    /// Whether it comes after its page has been left.
    pub is_dead: bool,
    /// Its directives as written, by which a save recognises it.
    pub rules: Box<str>,
    pub span: Span,
}

#[derive(Debug)]
pub struct EndingCode {
    pub page: PageId,
    pub outcome: Outcome,
    pub name: Option<String>,
    /// False where the page just stops.
    pub is_marked: bool,
}

#[derive(Debug, Serialize)]
pub struct FightCode {
    pub foe: String,
    pub skill: FormulaId,
    pub stamina: FormulaId,
    pub damage: FormulaId,
    /// What the reader adds to the dice: skill and bonus.
    pub strength: FormulaId,
    /// The stamina that the foe has left.
    pub slot: Slot,
    /// Where the fight goes on after a round.
    pub resume: Pc,
}

#[derive(Debug)]
pub struct WatchCode {
    pub test: FormulaId,
    pub target: Target,
}

impl Program {
    /// Where a game starts.
    pub const START: Pc = Pc::from_raw_unchecked(0);

    /// A page's code, or for [`NOWHERE`] that of the start values.
    pub fn code_of(&self, page: PageId) -> IdRange<Pc> {
        self.pages
            .get(page)
            .map_or_else(|| IdRange::new(Self::START, self.pages[0].code.start), |page| page.code)
    }

    pub fn has_dice(&self) -> bool {
        self.formulas.iter().any(|formula| formula.has_dice)
    }

    /// The phrase as a reader sees it, with its numbers filled in.
    pub fn fill(&self, phrase: PhraseId, slots: &[i32]) -> Vec<Run> {
        let phrase = &self.phrases[phrase];
        let mut runs = Vec::new();
        for mut run in phrase.runs.iter().cloned() {
            if let Some(index) = run.value.take() {
                run.text =
                    self.value(phrase.values.start + index as usize, slots).unwrap_or_default().to_string();
            }
            crate::text::push_run(&mut runs, run);
        }
        runs
    }
}
