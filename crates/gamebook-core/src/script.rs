//! What an author wrote, as a tree with its names not yet resolved.
//!
//! A classic page is the simplest script: prose, then choices.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

pub use crate::expression::*;
pub use crate::page::plain_lines;
use crate::source::{Source, Span};
use crate::text::{BlockKind, Join, Run};
use crate::words::WordsFile;
use crate::{Choice, Outcome, Scenario, Value};

/// Everything in a book but its pages.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub title: Option<String>,
    pub author: Option<String>,
    pub language: Option<String>,
    pub words: Option<Arc<WordsFile>>,
    /// A key of `pictures`.
    pub cover: Option<String>,
    pub edition: Option<u32>,
    pub id: Option<String>,
    /// The stem of the file's name, which stands in for a missing id.
    pub stem: Option<String>,
    /// The stem as words, which stands in for a missing title.
    pub working_title: Option<String>,
    pub start: Option<Name>,
    pub variables: Vec<Variable>,
    pub options: Vec<BookOption>,
    pub watches: Vec<Watch>,
    /// The book's own, in the order written.
    pub scenarios: Vec<Scenario>,
    /// What `@was` says, by each page's old name.
    pub renames: BTreeMap<String, Rename>,
    pub comments: Vec<String>,
    /// By path from the book's folder, with `/` between the parts.
    pub pictures: BTreeMap<String, Picture>,
    /// The files that spans index.
    pub sources: Vec<Arc<Source>>,
    /// The reader had to skip something, so what can be reached is not known.
    pub damaged: bool,
    pub doubts: Doubts,
}

#[derive(Clone, Debug)]
pub struct Rename {
    /// The page's present name.
    pub page: String,
    pub span: Span,
}

/// What the reader of a file, in any format, could not be sure of. The checks soften the findings
/// that depend on it. Each set holds the ids of pages.
#[derive(Clone, Debug, Default)]
pub struct Doubts {
    /// A rule here could not be read, so from here on the source may play otherwise than the book.
    pub inexact: BTreeSet<String>,
    /// Something that was not read as a link may lead here, such as a mistyped choice.
    pub entrances: BTreeSet<String>,
    /// These may be meant only as parts of other pages, so they need no way in and no way on.
    pub fragments: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Such as `image/png`, as told by the bytes.
    pub media_type: &'static str,
    pub bytes: Arc<[u8]>,
}

/// The name of a page or a variable, where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Prose(Prose),
    /// An empty line, which ends a paragraph.
    Break,
    Comment(String),
    Choice(Choice),
    Effect(Box<Effect>),
    Roll(Box<Roll>),
    /// `@if`, then any `@elif`s, then perhaps an `@else`.
    If(Vec<Branch>),
    Goto(Name),
    End(Ending),
    Fight(Box<Fight>),
    /// Pins the page's section number on paper.
    Number(u32, Span),
    /// The author's own sentence, on paper, for the line that follows.
    Paper(String, Span),
}

impl Line {
    /// Whether it is neither prose nor a rule.
    pub fn is_aside(&self) -> bool {
        matches!(self, Self::Break | Self::Comment(_) | Self::Number(..) | Self::Paper(..))
    }

    /// The expressions written on this line, or for an `@if` its conditions.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let found: Vec<&Expr> = match self {
            Self::Prose(prose) => prose.phrase.values.iter().collect(),
            Self::Choice(choice) => {
                let effects = choice.rules().effects.iter().filter_map(|effect| effect.change.operand());
                choice.phrase().values.iter().chain(&choice.rules().condition).chain(effects).collect()
            }
            Self::Effect(effect) => effect.change.operand().into_iter().collect(),
            Self::Roll(roll) => vec![&roll.value],
            Self::If(branches) => branches.iter().filter_map(|branch| branch.condition.as_ref()).collect(),
            Self::Fight(fight) => {
                [&fight.skill, &fight.stamina].into_iter().chain(&fight.damage).chain(&fight.bonus).collect()
            }
            Self::Break
            | Self::Comment(_)
            | Self::Goto(_)
            | Self::End(_)
            | Self::Number(..)
            | Self::Paper(..) => Vec::new(),
        };
        found.into_iter()
    }

    /// The page that this line leads to.
    pub fn link(&self) -> Option<&Name> {
        match self {
            Self::Choice(choice) => Some(choice.link()),
            Self::Goto(target) => Some(target),
            Self::Fight(fight) => Some(&fight.target),
            Self::Prose(_)
            | Self::Break
            | Self::Comment(_)
            | Self::Effect(_)
            | Self::Roll(_)
            | Self::If(_)
            | Self::End(_)
            | Self::Number(..)
            | Self::Paper(..) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prose {
    pub kind: BlockKind,
    pub join: Join,
    pub phrase: Phrase,
    pub span: Span,
}

/// Styled text, with the expressions that its `value` runs stand for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub runs: Arc<[Run]>,
    pub values: Box<[Expr]>,
}

impl Phrase {
    pub fn plain(text: impl Into<String>) -> Self {
        let text = text.into();
        let runs: Arc<[Run]> = if text.is_empty() { Arc::default() } else { Arc::new([Run::plain(text)]) };
        Self { runs, values: Box::default() }
    }

    /// The runs, with each value as its author wrote it: `{gold}`.
    pub fn unfilled(&self) -> impl Iterator<Item = Run> {
        self.runs.iter().map(|run| match run.value {
            Some(index) => {
                Run { text: format!("{{{}}}", self.values[index as usize]), value: None, ..run.clone() }
            }
            None => run.clone(),
        })
    }
}

/// What a choice has beyond its label and target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChoiceRules {
    pub condition: Option<Expr>,
    pub once: bool,
    pub effects: Vec<Effect>,
}

impl ChoiceRules {
    pub fn is_empty(&self) -> bool {
        self.condition.is_none() && !self.once && self.effects.is_empty()
    }

    /// The directives as they stand on the choice's line. See [`Expr::written`].
    pub fn written(&self, spell_page: &mut dyn FnMut(&str) -> String) -> String {
        let mut directives = Vec::new();
        if let Some(condition) = &self.condition {
            directives.push(format!("@if {}", condition.written(spell_page)));
        }
        if self.once {
            directives.push("@once".to_owned());
        }
        directives.extend(self.effects.iter().map(|effect| effect.written(spell_page)));
        directives.join(" ")
    }
}

impl fmt::Display for ChoiceRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(&mut shown_page))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub variable: Name,
    pub change: Change,
    pub span: Span,
}

impl Effect {
    /// Its directive. See [`Expr::written`].
    pub fn written(&self, spell_page: &mut dyn FnMut(&str) -> String) -> String {
        let name = &self.variable.text;
        match &self.change {
            Change::Set(value) => format!("@set {name} = {}", value.written(spell_page)),
            Change::Add(amount) => format!("@set {name} += {}", amount.written(spell_page)),
            Change::Subtract(amount) => format!("@set {name} -= {}", amount.written(spell_page)),
            Change::Gain => format!("@gain {name}"),
            Change::Drop => format!("@drop {name}"),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(&mut shown_page))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Set(Expr),
    Add(Expr),
    Subtract(Expr),
    Gain,
    Drop,
}

impl Change {
    pub fn operand(&self) -> Option<&Expr> {
        match self {
            Self::Set(operand) | Self::Add(operand) | Self::Subtract(operand) => Some(operand),
            Self::Gain | Self::Drop => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    pub name: Name,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// None for `@else`.
    pub condition: Option<Expr>,
    pub lines: Vec<Line>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    pub name: Option<String>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub foe: String,
    pub skill: Expr,
    pub stamina: Expr,
    pub damage: Option<Expr>,
    pub bonus: Option<Expr>,
    pub target: Name,
    pub span: Span,
}

/// A stat, an item or a flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Name,
    pub kind: VariableKind,
    /// Without one, a stat starts at 0, or as near as its range allows, and the rest start false.
    pub start: Option<Expr>,
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VariableKind {
    Stat { low: i32, high: i32, capped: bool },
    Item,
    Flag,
}

impl Variable {
    /// Whether it stands on the reader's sheet.
    pub fn is_shown(&self) -> bool {
        match self.kind {
            VariableKind::Stat { .. } => !self.name.text.starts_with('_'),
            VariableKind::Item => true,
            VariableKind::Flag => false,
        }
    }

    /// What the reader sees it called: its label, or else its name as words.
    pub fn caption(&self) -> String {
        self.label.clone().unwrap_or_else(|| {
            let words = self.name.text.replace('_', " ");
            if matches!(self.kind, VariableKind::Stat { .. }) {
                crate::text::capitalized(words.trim())
            } else {
                words
            }
        })
    }
}

/// A rule setting, fixed when a game starts.
#[derive(Clone, Debug, PartialEq)]
pub struct BookOption {
    pub name: Name,
    /// `0..=1` for a truth.
    pub range: std::ops::RangeInclusive<i32>,
    pub default: Value,
    pub label: Option<String>,
}

/// `@when condition -> target`
#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    pub condition: Expr,
    pub target: Name,
}

/// The targets of the choices, `@goto`s and fights among these lines.
pub fn links(lines: &[Line]) -> impl Iterator<Item = &Name> {
    walk(lines).filter_map(Line::link)
}

/// Every line, those inside blocks too, in the order written.
pub fn walk(lines: &[Line]) -> impl Iterator<Item = &Line> {
    let mut current = lines.iter();
    let mut waiting = Vec::new();
    std::iter::from_fn(move || {
        loop {
            let Some(line) = current.next() else {
                current = waiting.pop()?;
                continue;
            };
            if let Line::If(branches) = line {
                waiting.push(std::mem::take(&mut current));
                waiting.extend(branches.iter().rev().map(|branch| branch.lines.iter()));
            }
            return Some(line);
        }
    })
}
