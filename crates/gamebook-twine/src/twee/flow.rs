//! A passage as steps, nested so that nothing runs after the story has moved on.

use gamebook_core::text::{BlockKind, Join};

/// With more ways out than this, a passage is easier to read flat than nested.
const MOST_NESTED_EXITS: usize = 8;

/// Holds the number of the way out that a flat passage has taken.
pub(super) const EXIT: &str = "exit";

pub(super) enum Step {
    Title(String),
    Text {
        kind: BlockKind,
        join: Join,
        markup: String,
    },
    Break,
    /// A macro or a comment, which shows nothing.
    Silent(String),
    If(Vec<Branch>),
    Link {
        markup: String,
        leads_to: Vec<String>,
    },
    /// Goes on in this passage. It is included, since `<<goto>>` would wipe the text so far.
    Exit(String),
}

pub(super) struct Branch {
    /// None for `<<else>>`.
    pub(super) test: Option<String>,
    pub(super) steps: Vec<Step>,
}

impl Step {
    pub(super) fn set(assignment: String) -> Self {
        Self::Silent(format!("<<set {assignment}>>"))
    }

    pub(super) fn paragraph(markup: String) -> Self {
        Self::Text { kind: BlockKind::Paragraph, join: Join::Block, markup }
    }

    pub(super) fn exits(&self) -> usize {
        match self {
            Self::Exit(_) => 1,
            Self::If(branches) => branches.iter().flat_map(|branch| &branch.steps).map(Self::exits).sum(),
            _ => 0,
        }
    }

    pub(super) fn always_exits(&self) -> bool {
        match self {
            Self::Exit(_) => true,
            Self::If(branches) => has_else(branches) && branches.iter().all(Branch::always_exits),
            _ => false,
        }
    }
}

impl Branch {
    pub(super) fn when(test: String, steps: Vec<Step>) -> Self {
        Self { test: Some(test), steps }
    }

    pub(super) fn otherwise(steps: Vec<Step>) -> Self {
        Self { test: None, steps }
    }

    fn always_exits(&self) -> bool {
        self.steps.iter().any(Step::always_exits)
    }
}

pub(super) fn has_else(branches: &[Branch]) -> bool {
    branches.last().is_some_and(|last| last.test.is_none())
}

pub(super) fn destinations(steps: &[Step]) -> Vec<String> {
    let of_step = |step: &Step| match step {
        Step::Link { leads_to, .. } => leads_to.clone(),
        Step::Exit(passage) => vec![passage.clone()],
        Step::If(branches) => branches.iter().flat_map(|branch| destinations(&branch.steps)).collect(),
        _ => Vec::new(),
    };
    steps.iter().flat_map(of_step).collect()
}

/// SugarCube runs a passage to its end whatever happens, so each exit must be the last step on its path.
pub(super) fn stop_at_exits(steps: Vec<Step>) -> Vec<Step> {
    if steps.iter().map(Step::exits).sum::<usize>() <= MOST_NESTED_EXITS && ways_through(&steps).is_some() {
        return nest(steps);
    }
    let mut exits = Vec::new();
    let mut flat = guard(steps, &mut exits);
    let after_title = usize::from(matches!(flat.first(), Some(Step::Title(_))));
    flat.insert(after_title, Step::set(format!("_{EXIT} to 0")));
    let taken = |(passage, number)| Branch::when(format!("_{EXIT} is {number}"), vec![Step::Exit(passage)]);
    flat.push(Step::If(exits.into_iter().zip(1..).map(taken).collect()));
    flat
}

/// In how many places further steps would have to be written; None if these already need a step twice.
fn ways_through(steps: &[Step]) -> Option<usize> {
    let mut ways = 1;
    for step in steps {
        ways = match step {
            Step::Break => ways,
            _ if ways > 1 => return None,
            Step::Exit(_) => 0,
            Step::If(branches) if step.exits() > 0 => {
                let within = branches.iter().map(|branch| ways_through(&branch.steps));
                within.sum::<Option<usize>>()? + usize::from(!has_else(branches))
            }
            _ => ways,
        };
    }
    Some(ways)
}

/// Moves what follows a possible exit into the one branch that does not take it.
fn nest(mut steps: Vec<Step>) -> Vec<Step> {
    let Some(at) = steps.iter().position(|step| step.exits() > 0) else { return steps };
    let rest = steps.split_off(at + 1);
    if let Some(Step::If(branches)) = steps.last_mut() {
        if rest.iter().any(|step| !matches!(step, Step::Break)) {
            match branches.iter_mut().find(|branch| !branch.always_exits()) {
                Some(open) => open.steps.extend(rest),
                None => branches.push(Branch::otherwise(rest)),
            }
        }
        branches.iter_mut().for_each(|branch| branch.steps = nest(std::mem::take(&mut branch.steps)));
    }
    steps
}

/// Has each exit only note its number, and what follows it test that none has.
fn guard(steps: Vec<Step>, exits: &mut Vec<String>) -> Vec<Step> {
    let mut stretches = vec![Vec::new()];
    for mut step in steps {
        let exits_before = exits.len();
        match &mut step {
            Step::Exit(passage) => {
                exits.push(std::mem::take(passage));
                step = Step::set(format!("_{EXIT} to {}", exits.len()));
            }
            Step::If(branches) => {
                branches
                    .iter_mut()
                    .for_each(|branch| branch.steps = guard(std::mem::take(&mut branch.steps), exits));
            }
            _ => {}
        }
        if let Some(stretch) = stretches.last_mut() {
            stretch.push(step);
        }
        stretches.extend((exits.len() > exits_before).then(Vec::new));
    }
    let mut stretches = stretches.into_iter().filter(|stretch| !stretch.is_empty());
    let mut guarded = stretches.next().unwrap_or_default();
    guarded.extend(stretches.map(|stretch| Step::If(vec![Branch::when(format!("_{EXIT} is 0"), stretch)])));
    guarded
}
