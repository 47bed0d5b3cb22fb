//! The few forms of rule that a printed sentence can carry.
//!
//! `Link` is a page of the story until the pages are cut into sections, and then the position of a section.

use gamebook_core::script::{Effect, Ending, Expr, Phrase, Prose};
use gamebook_core::source::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Line<Link = usize> {
    Prose(Prose),
    Break,
    /// The author's own sentence for the line that follows.
    Paper(String, Span),
    Choice(Choice<Link>),
    Effect(Box<Effect>),
    If(Vec<Branch<Link>>),
    Turn(Link),
    End(Ending),
    Fight(Box<Fight<Link>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice<Link = usize> {
    pub(crate) label: Phrase,
    pub(crate) condition: Option<Expr>,
    pub(crate) effects: Vec<Effect>,
    /// None if the fight goes on.
    pub(crate) link: Option<Link>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Branch<Link = usize> {
    /// None for the last resort.
    pub(crate) condition: Option<Expr>,
    pub(crate) lines: Vec<Line<Link>>,
    pub(crate) span: Span,
}

/// A stat block. How to play explains the rounds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fight<Link = usize> {
    pub(crate) foe: Foe,
    pub(crate) link: Link,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Foe {
    pub(crate) name: String,
    pub(crate) skill: i32,
    pub(crate) stamina: i32,
    pub(crate) damage: i32,
    pub(crate) bonus: Option<Expr>,
}

/// Every line, those inside branches too, in order.
pub(crate) fn walk<Link>(lines: &[Line<Link>]) -> Vec<&Line<Link>> {
    let mut all = Vec::new();
    for line in lines {
        all.push(line);
        if let Line::If(branches) = line {
            all.extend(branches.iter().flat_map(|branch| walk(&branch.lines)));
        }
    }
    all
}

impl Line {
    /// The section that this line itself turns to.
    pub(crate) fn link(&self) -> Option<usize> {
        match self {
            Self::Choice(choice) => choice.link,
            Self::Turn(link) => Some(*link),
            Self::Fight(fight) => Some(fight.link),
            Self::Prose(_) | Self::Break | Self::Paper(..) | Self::Effect(_) | Self::If(_) | Self::End(_) => {
                None
            }
        }
    }
}

impl Branch {
    /// The section that it ends by turning to.
    pub(crate) fn turn(&self) -> Option<usize> {
        if let Some(Line::Turn(link)) = self.lines.last() { Some(*link) } else { None }
    }
}
