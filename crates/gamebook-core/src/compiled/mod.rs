//! The rules with their names resolved: the one form that playing, solving and simulating run.
//!
//! All state is a row of bounded integers, the *slots*, and a story's steps become formulas and jumps.

mod dice;
mod formula;
mod machine;

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

pub use dice::{DiceSource, Generator};
pub use formula::{Formula, Node, RollCaption, RollResult};
pub use machine::{Cue, Halt, Host, Machine, Rolled};

pub use crate::ids::{NOWHERE, PageId, Target};
pub use crate::interval::Interval;
use crate::script::Name;
use crate::source::Span;
pub use crate::story::MissingLink;
use crate::text::{BlockKind, Join, Run};
use crate::{Diagnostic, Outcome, Value};

pub type Slot = u32;
/// An index into [`Program::code`].
pub type Pc = u32;
pub type FormulaId = u32;
pub type NodeId = u32;
pub type PhraseId = u32;
pub type ChoiceId = u32;

#[derive(Debug, Default)]
pub struct Program {
    /// A game starts at 0. The start values come first, then each page's code in order.
    pub code: Vec<Instr>,
    /// The book's variables in order, then its options in order, then the rest.
    pub slots: Vec<SlotInfo>,
    pub nodes: Vec<Node>,
    pub formulas: Vec<Formula>,
    pub phrases: Vec<PhraseCode>,
    pub pages: Vec<PageCode>,
    pub choices: Vec<ChoiceCode>,
    pub endings: Vec<EndingCode>,
    pub fights: Vec<FightCode>,
    pub watches: Vec<WatchCode>,
    pub missing: Vec<MissingLink>,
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
    End(u32),
    /// Shows that this fight begins.
    Foe(u32),
    /// Shows the round of this fight that was just rolled.
    Round(u32),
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
    pub values: Range<FormulaId>,
}

#[derive(Debug, Default)]
pub struct PageCode {
    /// Its lines, then the code of each of its choices.
    pub code: Range<Pc>,
    pub choices: Range<ChoiceId>,
    /// Set on leaving the page. It has one only if some rule asks.
    pub visited: Option<Slot>,
    pub fight: Option<u32>,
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
    pub fn has_dice(&self) -> bool {
        self.formulas.iter().any(|formula| formula.has_dice)
    }

    /// The phrase as a reader sees it, with its numbers filled in.
    pub fn fill(&self, phrase: PhraseId, slots: &[i32]) -> Vec<Run> {
        let phrase = &self.phrases[phrase as usize];
        let mut runs = Vec::new();
        for mut run in phrase.runs.iter().cloned() {
            if let Some(index) = run.value.take() {
                run.text = self.value(phrase.values.start + index, slots).unwrap_or_default().to_string();
            }
            crate::text::push_run(&mut runs, run);
        }
        runs
    }
}
