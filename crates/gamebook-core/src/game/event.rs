//! What happens between two stops, in the form that saves store. Players read it through [`crate::view`].

use serde::{Deserialize, Serialize};

use crate::Value;
use crate::compiled::{FightId, Machine, Program};
use crate::text::Block;
use crate::words::Words;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[doc(hidden)]
pub enum Event {
    /// The reader comes to a page that has a title.
    Title {
        title: String,
    },
    Text(Block),
    Roll {
        /// Such as `2d6 ≤ Luck 9`.
        formula: String,
        dice: Vec<u32>,
        /// The stat that was rolled for.
        subject: Option<String>,
        result: Option<Value>,
    },
    /// Something on the sheet changed.
    Change {
        name: String,
        label: String,
        from: Value,
        to: Value,
    },
    /// A fight begins.
    Fight(Foe),
    Round {
        /// With the stamina that it has left.
        foe: Foe,
        /// The reader's two dice, then the foe's.
        dice: [u32; 4],
        /// The reader's total, then the foe's.
        totals: [i32; 2],
        damage: i32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Foe {
    pub name: String,
    pub skill: i32,
    pub stamina: i32,
}

impl Foe {
    pub(super) fn of(program: &Program, fight: FightId, machine: &Machine) -> Self {
        let fight = &program.fights[fight];
        let skill = program.value(fight.skill, &machine.slots).unwrap_or_default();
        Self { name: fight.foe.clone(), skill, stamina: machine.slots[fight.slot] }
    }

    pub fn describe(&self, words: Words) -> String {
        words.fill("foe", &[("foe", &self.name), ("skill", &self.skill), ("stamina", &self.stamina)])
    }
}

impl Event {
    /// The sentence that tells of it. Titles and prose speak for themselves.
    pub fn narrate(&self, words: Words) -> Option<String> {
        Some(match self {
            Self::Title { .. } | Self::Text(_) => return None,
            Self::Roll { formula, dice, subject, result } => {
                let id = if subject.is_some() { "roll_for" } else { "roll" };
                let subject = subject.as_deref().unwrap_or_default();
                let roll =
                    words.fill(id, &[("subject", &subject), ("formula", formula), ("dice", &faces(dice))]);
                match result {
                    Some(Value::Number(number)) => format!("{roll} → {number}"),
                    Some(Value::Truth(truth)) => {
                        format!("{roll} → {}", words.get(if *truth { "yes" } else { "no" }))
                    }
                    None => roll,
                }
            }
            Self::Change { label, to: Value::Truth(held), .. } => {
                words.fill(if *held { "gained" } else { "lost" }, &[("item", label)])
            }
            Self::Change { label, from, to, .. } => {
                let rise = i64::from(to.raw()) - i64::from(from.raw());
                let change = format!("{}{}", if rise < 0 { '−' } else { '+' }, rise.abs());
                words.fill("changed", &[("stat", label), ("change", &change), ("value", to)])
            }
            Self::Fight(foe) => words.fill("fight", &[("foe", &foe.name)]),
            Self::Round { foe, dice, totals, damage } => {
                let side = |dice: &[u32], total: i32| {
                    let added = i64::from(total) - dice.iter().map(|&face| i64::from(face)).sum::<i64>();
                    format!("{} {} {} = {total}", faces(dice), if added < 0 { '−' } else { '+' }, added.abs())
                };
                let verdict = match totals[0].cmp(&totals[1]) {
                    std::cmp::Ordering::Greater if foe.stamina <= 0 => "foe_falls",
                    std::cmp::Ordering::Greater => "you_hit",
                    std::cmp::Ordering::Less => "foe_hits",
                    std::cmp::Ordering::Equal => "tie",
                };
                let (yours, theirs) = (side(&dice[..2], totals[0]), side(&dice[2..], totals[1]));
                let rolls =
                    words.fill("round", &[("yours", &yours), ("foe", &foe.name), ("theirs", &theirs)]);
                format!("{rolls} {}", words.fill(verdict, &[("foe", &foe.name), ("damage", damage)]))
            }
        })
    }
}

fn faces(dice: &[u32]) -> String {
    dice.iter().map(|face| format!("[{face}]")).collect()
}
