//! A book lowered: its names resolved, its types checked, and all its rules spelled out in a few plain steps.
//!
//! This is the one place where a fight, a cap, `@once` and `@when` get their meaning. The compiler,
//! the paper edition, Twee and the map all read a [`Story`], and never the lines that an author wrote.

mod step;
mod term;

use index_vec::IndexVec;

pub use step::{
    Assignment, Blow, Branch, Destination, Offer, Operation, Origin, Phrase, Say, Step, StepKind, walk,
};
pub use term::{Term, TermKind, Type};

use crate::ids::{FightId, LinkId, PageId, SegmentId, Target, VarId};
use crate::interval::Interval;
use crate::script::{BookOption, Expr, ExprKind, Name, Variable};
use crate::source::Span;
use crate::{Book, Diagnostic};

#[derive(Debug)]
pub struct Story<'b> {
    pub book: &'b Book,
    /// The book's variables in order, then its options in order, then those that lowering adds.
    pub vars: IndexVec<VarId, Var<'b>>,
    pub watches: Vec<Watch>,
    pub fights: IndexVec<FightId, Fight<'b>>,
    /// Works out the start values, and goes to the first page.
    pub start: Vec<Step<'b>>,
    pub start_page: PageId,
    /// One for each of the book's pages.
    pub pages: Vec<Page<'b>>,
    pub missing: IndexVec<LinkId, MissingLink>,
    /// With any of these, the story must not be played.
    pub errors: Vec<Diagnostic>,
}

/// Anything that holds a value. Until it is set, that is 0, or as near as its range allows.
#[derive(Debug)]
pub struct Var<'b> {
    pub role: Role<'b>,
    pub ty: Type,
    /// A value that is stored is first brought within this.
    pub range: Interval,
    /// For a capped stat, what holds its cap.
    pub cap: Option<VarId>,
    /// Whether any rule or text that the author wrote reads it.
    pub is_read: bool,
    /// Whether any effect changes it.
    pub is_changed: bool,
}

/// What a variable is for, by which an output can name it.
#[derive(Clone, Copy, Debug)]
pub enum Role<'b> {
    /// A stat, an item or a flag.
    Declared(&'b Variable),
    Option(&'b BookOption),
    /// The most that this stat can be.
    Cap(VarId),
    /// A `@roll`, which nothing reads once its page is left.
    Roll(&'b Name),
    /// Whether the reader has left this page. Leaving sets it, with no step.
    Visited(PageId),
    /// Whether a `@once` choice with this link has been taken.
    Spent(&'b Name),
    /// Whether a `@when`'s condition held just before a change.
    Held,
    /// The stamina that the foe has left, in any fight.
    FoeStamina,
    /// Who won the latest round: 1 for the reader, -1 for the foe, or 0.
    Lead,
}

#[derive(Debug, Default)]
pub struct Page<'b> {
    /// The reader arrives at the first. Every path through a segment ends in a stop, a go or an end.
    pub segments: IndexVec<SegmentId, Vec<Step<'b>>>,
    /// Its `@roll`s, in order.
    pub rolls: Vec<VarId>,
    /// The section number that it must have on paper.
    pub number: Option<(u32, Span)>,
}

/// A `@when`, for an output that explains it once. Its steps stand at each change that can fire it.
#[derive(Debug)]
pub struct Watch {
    pub condition: Term,
    pub target: Target,
}

/// A fight's numbers, for an output that shows them. Its rounds are steps of its page.
#[derive(Debug)]
pub struct Fight<'b> {
    pub foe: &'b str,
    pub skill: Term,
    pub stamina: Term,
    /// What either side loses to a blow.
    pub damage: Term,
    pub bonus: Option<Term>,
    /// What the reader adds to the dice: skill and bonus.
    pub strength: Term,
    pub reader_skill: VarId,
    pub reader_stamina: VarId,
    pub foe_stamina: VarId,
    pub lead: VarId,
    /// Where the story goes when the foe is beaten.
    pub target: Target,
    /// Offers the choices before each round.
    pub between_rounds: SegmentId,
}

impl Fight<'_> {
    /// The damage of a fight that gives none.
    pub const USUAL_DAMAGE: i32 = 2;
}

#[derive(Debug)]
pub struct MissingLink {
    /// [`NOWHERE`](crate::ids::NOWHERE) for a `@when`.
    pub page: PageId,
    pub target: Name,
}

impl<'b> Story<'b> {
    /// The id of the page that a link leads to, whether or not it is written.
    pub fn name_of(&self, target: Target) -> &str {
        match target {
            Target::Page(page) => self.book.pages().get(page.index()).map_or("", |page| page.id()),
            Target::Missing(link) => &self.missing[link].target.text,
        }
    }

    /// The book's stats, items and flags, in order.
    pub fn declared(&self) -> impl Iterator<Item = (VarId, &'b Variable)> + use<'b> {
        self.book.header().variables.iter().enumerate().map(|(index, variable)| (VarId::new(index), variable))
    }

    /// Each stat, item and flag, with the assignment that gives it its start value.
    pub fn start_values(&self) -> impl Iterator<Item = (&'b Variable, &Assignment)> {
        let assignments = self.start.iter().flat_map(|step| match &step.kind {
            StepKind::Set(assignments) => &assignments[..],
            StepKind::Say(_)
            | StepKind::If(_)
            | StepKind::Offer(_)
            | StepKind::Stop
            | StepKind::Go(_)
            | StepKind::End { .. } => &[],
        });
        assignments.filter_map(|assignment| {
            let Role::Declared(variable) = self.vars[assignment.var].role else { return None };
            Some((variable, assignment))
        })
    }

    /// The term that reads a variable.
    pub fn term(&self, var: VarId) -> Term {
        Term::leaf(TermKind::Var(var), self.vars[var].ty, self.vars[var].range)
    }

    /// A term as an author would write it.
    pub fn spell(&self, term: &Term) -> Expr {
        term.to_expr(&mut |var| self.spell_var(var))
    }

    fn spell_var(&self, var: VarId) -> ExprKind {
        ExprKind::Name(match self.vars[var].role {
            Role::Declared(Variable { name, .. })
            | Role::Option(BookOption { name, .. })
            | Role::Roll(name) => name.text.clone(),
            Role::Visited(page) => return ExprKind::Visited(self.name_of(Target::Page(page)).to_owned()),
            // No author can write these.
            Role::Cap(_) | Role::Spent(_) | Role::Held | Role::FoeStamina | Role::Lead => {
                format!("#{}", var.index())
            }
        })
    }
}

impl<'b> Page<'b> {
    /// Every step of every segment, those inside others too.
    pub fn steps(&self) -> impl Iterator<Item = &Step<'b>> {
        self.segments.iter().flat_map(|segment| walk(segment))
    }

    /// Each stretch of steps that no reader gets to, since all have left by then.
    pub fn dead_stretches(&self) -> Vec<&[Step<'b>]> {
        let mut dead = Vec::new();
        for segment in &self.segments {
            step::always_leaves(segment, &mut dead);
        }
        dead
    }
}
