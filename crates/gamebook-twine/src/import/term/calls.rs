//! The names and functions that the story formats give an expression.

use gamebook_core::script::Op;

use super::syntax::Term;
use crate::import::story::Dialect;

pub(super) fn name(word: &str, dialect: Dialect) -> Term {
    let is_built_in =
        matches!(word, "Math" | "random" | "passage" | "trail" | "config" | "undefined" | "null");
    match word {
        "true" => Term::Truth(true),
        "false" => Term::Truth(false),
        "visits" | "visit" if dialect == Dialect::Harlowe => visits(Term::Here),
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            word.parse().map_or(Term::Unreadable, Term::Number)
        }
        _ if word.starts_with(['$', '_']) && word.len() > 1 => Term::Variable(word.to_owned()),
        _ if dialect == Dialect::Chapbook && !is_built_in => Term::Variable(format!("${word}")),
        _ => Term::Other(word.to_owned()),
    }
}

/// `owner.member`, or Harlowe's `owner's member`.
pub(super) fn member(owner: Term, member: &str, dialect: Dialect) -> Option<Term> {
    let Term::Other(owner) = owner else { return None };
    let die = member.strip_prefix('d').and_then(|sides| sides.parse().ok());
    Some(match (owner.as_str(), member, die) {
        ("State.variables" | "variables()", ..) => Term::Variable(format!("${member}")),
        ("(passage:)" | "passage", "name", _) | ("State", "passage", _) => Term::Here,
        ("(history:)", "last", _) => Term::Previous,
        ("passage", "visits", _) => visits(Term::Here),
        ("random", "coinFlip", _) => Term::Either(vec![Term::Truth(true), Term::Truth(false)]),
        ("random", _, Some(high)) if dialect == Dialect::Chapbook => Term::Random { low: 1, high },
        _ => Term::Other(format!("{owner}.{member}")),
    })
}

/// A Harlowe macro is named like `(random:)`.
pub(super) fn call(name: &str, mut arguments: Vec<Term>) -> Option<Term> {
    let fold = |op, terms: Vec<Term>| terms.into_iter().reduce(|left, right| Term::binary(op, left, right));
    let has_visited = |passage| Term::binary(Op::Greater, visits(passage), Term::Number(0));
    match (name, arguments.as_slice()) {
        ("random" | "(random:)", &[Term::Number(high)]) => Some(random(0, high)),
        ("random" | "(random:)", &[Term::Number(low), Term::Number(high)]) => Some(random(low, high)),
        ("either" | "(either:)", [_]) => arguments.pop().filter(|only| !matches!(only, Term::Variable(_))),
        ("either" | "(either:)", [_, ..]) => Some(Term::Either(arguments)),
        ("Math.min" | "(min:)", _) => fold(Op::Min, arguments),
        ("Math.max" | "(max:)", _) => fold(Op::Max, arguments),
        ("Math.clamp", [_, _, _]) => {
            let [value, low, high] = arguments.try_into().ok()?;
            Some(Term::binary(Op::Min, Term::binary(Op::Max, value, low), high))
        }
        ("Math.floor" | "(floor:)", [_]) => Some(match arguments.pop()? {
            Term::Fraction(top, bottom) => Term::Binary(Op::Divide, top, bottom),
            whole => whole,
        }),
        ("Math.ceil" | "(ceil:)", [_]) => Some(match arguments.pop()? {
            Term::Fraction(top, bottom) => negative(Term::binary(Op::Divide, negative(*top), *bottom)),
            whole => whole,
        }),
        ("(cond:)", [_, _, _]) => Some(Term::Choose(Box::new(arguments.try_into().ok()?))),
        ("(str:)" | "(string:)" | "(text:)" | "String", _) => {
            fold(Op::Add, [Term::text("")].into_iter().chain(arguments).collect())
        }
        ("visited", []) => Some(visits(Term::Here)),
        ("visited", _) => fold(Op::Min, arguments.into_iter().map(visits).collect()),
        ("hasVisited" | "(visited:)", _) => fold(Op::And, arguments.into_iter().map(has_visited).collect()),
        ("passage", []) => Some(Term::Here),
        ("previous", []) => Some(Term::Previous),
        ("tags().includes" | "tags().contains", [Term::Text(tag)]) => Some(Term::HasTag(tag.clone())),
        ("trail.includes", [_]) => arguments.pop().map(has_visited),
        (_, []) if name.starts_with('(') => Some(Term::Other(name.to_owned())),
        (_, []) => Some(Term::Other(format!("{name}()"))),
        _ => None,
    }
}

/// Harlowe's `whole contains part`.
pub(super) fn contains(whole: &Term, part: Term) -> Option<Term> {
    match (whole, part) {
        (Term::Other(whole), Term::Text(passage)) if whole == "(history:)" => Some(Term::InHistory(passage)),
        (Term::Other(whole), Term::Text(tag)) if whole == "(passage:).tags" => Some(Term::HasTag(tag)),
        _ => None,
    }
}

pub(super) fn negative(term: Term) -> Term {
    match term {
        Term::Number(number) => Term::Number(-number),
        other => Term::binary(Op::Subtract, Term::Number(0), other),
    }
}

fn random(one: i32, other: i32) -> Term {
    Term::Random { low: one.min(other), high: one.max(other) }
}

fn visits(passage: Term) -> Term {
    Term::Visits(Box::new(passage))
}
