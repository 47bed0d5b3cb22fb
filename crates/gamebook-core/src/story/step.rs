//! The steps that every rule is lowered to.

use std::sync::Arc;

use super::term::Term;
use crate::Outcome;
use crate::ids::{FightId, SegmentId, Target, VarId};
use crate::script::ChoiceRules;
use crate::source::Span;
use crate::text::{BlockKind, Join, Run};

#[derive(Debug)]
pub struct Step<'b> {
    pub kind: StepKind<'b>,
    pub origin: Origin,
    pub span: Span,
}

#[derive(Debug)]
pub enum StepKind<'b> {
    Say(Say<'b>),
    /// One change: its assignments happen in order, with nothing between them.
    Set(Vec<Assignment>),
    /// Runs the first branch whose condition holds.
    If(Vec<Branch<'b>>),
    /// Adds a choice to those that the next stop offers.
    Offer(Box<Offer<'b>>),
    /// Waits for the reader to pick among the choices offered. With none, they are stuck.
    Stop,
    /// Drops any choices offered so far, and goes on elsewhere.
    Go(Destination),
    End {
        outcome: Outcome,
        name: Option<&'b str>,
    },
}

/// What a step came from, so that an output can tell of the rule and not of its expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A line, or a directive on a choice, that says just this.
    Written,
    /// A start value, or the way to the first page.
    Start,
    /// `capped`, which notes a start value.
    Cap,
    /// `@once`, which notes that its choice is spent.
    Once,
    /// `@when`, which is tested around each change that can fire it.
    Watch,
    Fight(FightId),
    /// What happens after a page's last line.
    PageEnd,
}

#[derive(Debug)]
pub enum Say<'b> {
    Prose {
        phrase: Phrase,
        kind: BlockKind,
        join: Join,
    },
    /// Ends the paragraph.
    Break,
    /// Shows that this fight begins.
    Foe(FightId),
    /// Shows the round of this fight that was just rolled.
    Round(FightId, Blow),
    /// For whoever reads the source, and no reader.
    Comment(&'b str),
    /// The author's own sentence, on paper, for the line that follows.
    Paper(&'b str),
}

/// How a round went for the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    Given,
    Taken,
    Neither,
}

/// Styled text, with the terms that its `value` runs stand for.
#[derive(Debug)]
pub struct Phrase {
    pub runs: Arc<[Run]>,
    pub values: Vec<Term>,
}

#[derive(Debug)]
pub struct Assignment {
    pub var: VarId,
    pub operation: Operation,
    pub operand: Term,
    /// The result is no more than this holds.
    pub ceiling: Option<VarId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Replace,
    Add,
    Subtract,
}

#[derive(Debug)]
pub struct Branch<'b> {
    /// None for the last resort.
    pub condition: Option<Term>,
    pub steps: Vec<Step<'b>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Offer<'b> {
    pub label: Phrase,
    /// It is offered only if each of these holds, in order.
    pub conditions: Vec<Term>,
    /// What happens when it is taken. Every path through it ends in a go or an end.
    pub then: Vec<Step<'b>>,
    /// The page that it is said to lead to.
    pub target: Target,
    /// For a `@once` choice, what notes that it is spent.
    pub spent: Option<VarId>,
    /// Its directives as written, by which a save recognises it.
    pub rules: Option<&'b ChoiceRules>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Leaves this page, even for itself, and runs that one from its top.
    Page(Target),
    /// Stays on this page. A page stops more than once, or resumes at its choices, by going to a segment.
    Segment(SegmentId),
}

impl Assignment {
    pub fn replace(var: VarId, operand: Term) -> Self {
        Self { var, operation: Operation::Replace, ceiling: None, span: operand.span, operand }
    }
}

impl<'b> Step<'b> {
    pub fn new(kind: StepKind<'b>, origin: Origin, span: Span) -> Self {
        Self { kind, origin, span }
    }

    /// Whether it stands for something that the author wrote, and that would run.
    pub fn is_a_rule_or_prose(&self) -> bool {
        let is_inert = matches!(self.kind, StepKind::Say(Say::Break | Say::Comment(_) | Say::Paper(_)));
        !is_inert && self.origin != Origin::PageEnd
    }

    /// Whether no reader goes on to the step after it.
    pub fn always_leaves(&self) -> bool {
        always_leaves(std::slice::from_ref(self), &mut Vec::new())
    }

    /// The terms of this step itself, and not of those inside it.
    pub fn terms(&self) -> Vec<&Term> {
        match &self.kind {
            StepKind::Say(Say::Prose { phrase, .. }) => phrase.values.iter().collect(),
            StepKind::Set(assignments) => assignments.iter().map(|assignment| &assignment.operand).collect(),
            StepKind::If(branches) => branches.iter().flat_map(|branch| &branch.condition).collect(),
            StepKind::Offer(offer) => offer.label.values.iter().chain(&offer.conditions).collect(),
            StepKind::Say(Say::Break | Say::Foe(_) | Say::Round(..) | Say::Comment(_) | Say::Paper(_))
            | StepKind::Stop
            | StepKind::Go(_)
            | StepKind::End { .. } => Vec::new(),
        }
    }
}

/// Every step, those inside branches and choices too, in the order written.
pub fn walk<'s, 'b>(steps: &'s [Step<'b>]) -> impl Iterator<Item = &'s Step<'b>> {
    let mut waiting = vec![steps.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(step) = waiting.last_mut()?.next() else {
                waiting.pop();
                continue;
            };
            match &step.kind {
                StepKind::If(branches) => {
                    waiting.extend(branches.iter().rev().map(|branch| branch.steps.iter()))
                }
                StepKind::Offer(offer) => waiting.push(offer.then.iter()),
                StepKind::Say(_)
                | StepKind::Set(_)
                | StepKind::Stop
                | StepKind::Go(_)
                | StepKind::End { .. } => {}
            }
            return Some(step);
        }
    })
}

/// Whether no reader gets past these steps. Each stretch that none gets to is added to `dead`.
pub(super) fn always_leaves<'s, 'b>(steps: &'s [Step<'b>], dead: &mut Vec<&'s [Step<'b>]>) -> bool {
    for (index, step) in steps.iter().enumerate() {
        let leaves = match &step.kind {
            StepKind::Stop | StepKind::Go(_) | StepKind::End { .. } => true,
            StepKind::If(branches) => {
                let leaving = branches.iter().filter(|branch| always_leaves(&branch.steps, dead)).count();
                leaving == branches.len() && branches.last().is_some_and(|last| last.condition.is_none())
            }
            StepKind::Say(_) | StepKind::Set(_) | StepKind::Offer(_) => false,
        };
        if leaves {
            let rest = &steps[index + 1..];
            if rest.iter().any(Step::is_a_rule_or_prose) {
                dead.push(rest);
            }
            return true;
        }
    }
    false
}
