//! What each of a story's variables holds, and whether a book can follow it.

use std::collections::BTreeSet;

use gamebook_core::script::{Op, is_name_character};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::story::Dialect;
use crate::import::term::{Assignment, Term};
use crate::import::tree::{Kind, Node, Nodes, walk};

/// A variable that may hold more strings than this is not followed.
const MOST_STRINGS: usize = 200;
/// A value is followed through this many copies from one variable to another.
const MOST_COPIES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Holds {
    /// Nothing that can be read is ever put in it.
    #[default]
    Nothing,
    Truth,
    /// Numbers, and perhaps truths as 0 and 1.
    Number,
    Strings(BTreeSet<String>),
    Mixed,
}

impl Holds {
    fn widen(&mut self, other: Self) {
        *self = match (std::mem::take(self), other) {
            (Self::Nothing, one) | (one, Self::Nothing) => one,
            (Self::Truth, Self::Truth) => Self::Truth,
            (Self::Truth | Self::Number, Self::Truth | Self::Number) => Self::Number,
            (Self::Strings(mut strings), Self::Strings(more)) => {
                strings.extend(more);
                if strings.len() > MOST_STRINGS { Self::Mixed } else { Self::Strings(strings) }
            }
            _ => Self::Mixed,
        }
    }
}

/// What is known of the variables from the whole story.
pub(super) struct Variables {
    holds: FxHashMap<String, Holds>,
    unsure: FxHashSet<String>,
    is_every_one_unsure: bool,
}

impl Variables {
    pub(super) fn of(trees: &[Nodes]) -> Self {
        let mut variables =
            Self { holds: FxHashMap::default(), unsure: FxHashSet::default(), is_every_one_unsure: false };
        let nodes = trees.iter().flat_map(|tree| walk(tree));
        let assignments: Vec<&Assignment> =
            nodes.filter_map(|node| if let Kind::Set(set) = &node.kind { Some(set) } else { None }).collect();
        for round in 0..=MOST_COPIES {
            let before = variables.holds.clone();
            for Assignment { variable, value } in &assignments {
                let value = variables.value_of(value);
                variables.holds.entry(variable.clone()).or_default().widen(value);
            }
            if variables.holds == before {
                break;
            }
            variables.is_every_one_unsure = round == MOST_COPIES;
        }
        variables
    }

    pub(super) fn value_of(&self, term: &Term) -> Holds {
        let any_of = |terms: &[Term]| {
            let mut holds = Holds::Nothing;
            terms.iter().for_each(|term| holds.widen(self.value_of(term)));
            holds
        };
        match term {
            Term::Text(text) => Holds::Strings([text.clone()].into()),
            Term::Variable(variable) => self.holds(variable).clone(),
            Term::Either(options) => any_of(options),
            Term::Choose(parts) => any_of(&parts[1..]),
            Term::Binary(Op::Add, left, right) => match (self.value_of(left), self.value_of(right)) {
                (Holds::Strings(_) | Holds::Mixed, _) | (_, Holds::Strings(_) | Holds::Mixed) => Holds::Mixed,
                _ => Holds::Number,
            },
            // JavaScript's `||` and `&&` give one of their sides.
            Term::Binary(op @ (Op::And | Op::Or), left, right) => {
                let mut holds = Holds::Truth;
                if *op == Op::Or {
                    holds.widen(self.value_of(left));
                }
                holds.widen(self.value_of(right));
                holds
            }
            Term::Binary(op, ..) if op.precedence() <= Op::COMPARISON => Holds::Truth,
            Term::Truth(_) | Term::Not(_) | Term::InHistory(_) | Term::HasTag(_) => Holds::Truth,
            Term::Number(_) | Term::Binary(..) | Term::Random { .. } | Term::Visits(_) => Holds::Number,
            _ => Holds::Nothing,
        }
    }

    pub(super) fn holds(&self, variable: &str) -> &Holds {
        self.holds.get(variable).unwrap_or(&Holds::Nothing)
    }

    pub(super) fn is_ever_set(&self, variable: &str) -> bool {
        self.holds.contains_key(variable) || self.unsure.contains(variable)
    }

    pub(super) fn is_sure(&self, variable: &str) -> bool {
        !self.is_every_one_unsure
            && !self.unsure.contains(variable)
            && !matches!(variable, "_args" | "$args" | "_contents")
    }

    pub(super) fn doubt(&mut self, variables: FxHashSet<String>) {
        self.unsure.extend(variables);
    }

    pub(super) fn doubt_all(&mut self) {
        self.is_every_one_unsure = true;
    }
}

/// The variables to which these nodes always give a value that depends on no variable.
pub(super) fn set_afresh<'n>(nodes: &'n [Node]) -> impl Iterator<Item = &'n str> {
    nodes.iter().filter_map(|node| match &node.kind {
        Kind::Set(set) if !set.value.parts().any(|part| matches!(part, Term::Variable(_))) => {
            Some(set.variable.as_str())
        }
        _ => None,
    })
}

/// The variables that some code may mean. A script reaches them by name, through a table of them all.
pub(super) fn named_in(code: &str, dialect: Dialect) -> impl Iterator<Item = String> {
    let has_table =
        matches!(dialect, Dialect::Chapbook) || code.contains("variables") || code.contains("temporary");
    let words = code.split(|c| !is_name_character(c) && c != '$').filter(|word| !word.is_empty());
    words.flat_map(move |word| match word.starts_with(['$', '_']) {
        true => vec![word.to_owned()],
        false if has_table => vec![format!("${word}"), format!("_{word}")],
        false => Vec::new(),
    })
}
