//! The dice of a played game: those still to come, and those that a rerun must roll again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GameError;
use crate::compiled::{DiceSource, Generator};

/// How many dice a stop remembers. In a rerun, any more come from the generator as they did before.
const DICE_REMEMBERED: usize = 1000;

/// The dice still to come.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    pub(super) generator: Generator,
    given: Arc<[u32]>,
    used: usize,
    /// Whoever loads a save can't mend its faces, so one that doesn't fit must not stop the game.
    is_from_save: bool,
}

impl Dice {
    pub(super) fn new(state: u64, given: &[u32]) -> Self {
        Self { generator: Generator(state), given: given.into(), used: 0, is_from_save: false }
    }

    pub(super) fn saved(state: u64, given: &[u32]) -> Self {
        Self { is_from_save: true, ..Self::new(state, given) }
    }

    /// The faces that are shown before the generator is asked.
    pub(super) fn queued(&self) -> &[u32] {
        &self.given[self.used..]
    }
}

/// A die that was rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(String, u32, u32)", into = "(String, u32, u32)")]
pub(super) struct Die {
    /// The name of the variable or roll that it was for, or its condition. A fight's dice have none.
    pub(super) purpose: String,
    /// 0 where an old save doesn't tell.
    pub(super) sides: u32,
    pub(super) face: u32,
}

impl From<(String, u32, u32)> for Die {
    fn from((purpose, sides, face): (String, u32, u32)) -> Self {
        Self { purpose, sides, face }
    }
}

impl From<Die> for (String, u32, u32) {
    fn from(die: Die) -> Self {
        (die.purpose, die.sides, die.face)
    }
}

impl Die {
    fn fits(&self, sides: u32) -> bool {
        (self.sides == sides || self.sides == 0) && (1..=sides).contains(&self.face)
    }
}

/// Rolls the dice from one stop to the next.
pub(super) struct Roller {
    pub(super) dice: Dice,
    /// In a rerun, the dice of the first run that have yet to fall again.
    pub(super) earlier: Vec<Die>,
    /// Earlier dice that no roll claimed as its own, which may go to a roll that was reworded.
    spare: Vec<Die>,
    /// In a rerun, the dice for new rolls, which must not repeat those of the old ones.
    fresh: Option<Generator>,
    pub(super) purpose: String,
    /// The faces of the latest roll.
    pub(super) faces: Vec<u32>,
    pub(super) rolled: Vec<Die>,
    pub(super) misfit: Option<GameError>,
}

impl Roller {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            dice,
            earlier: Vec::new(),
            spare: Vec::new(),
            fresh: None,
            purpose: String::new(),
            faces: Vec::new(),
            rolled: Vec::new(),
            misfit: None,
        }
    }

    pub(super) fn rerun(dice: &Dice, earlier: &[Die], spare: Vec<Die>) -> Self {
        let fresh = (earlier.len() < DICE_REMEMBERED).then_some(Generator(!dice.generator.0));
        let dice = Dice { is_from_save: true, ..dice.clone() };
        Self { earlier: earlier.to_vec(), spare, fresh, ..Self::new(dice) }
    }

    fn next_face(&mut self, sides: u32) -> u32 {
        let Some(&face) = self.dice.queued().first() else { return self.dice.generator.face(sides) };
        self.dice.used += 1;
        if !(1..=sides).contains(&face) && !self.dice.is_from_save {
            self.misfit.get_or_insert(GameError::NoSuchFace { face, sides });
        }
        face.clamp(1, sides)
    }

    fn earlier_face(&mut self, sides: u32) -> Option<u32> {
        if let Some(own) = self.earlier.iter().position(|die| die.purpose == self.purpose && die.fits(sides))
        {
            return Some(self.earlier.remove(own).face);
        }
        // A condition's dice go only to a condition, a fight's to a fight, and a name's to a name.
        let kind = |purpose: &str| (purpose.contains(' '), purpose.is_empty());
        let is_alike = |die: &Die| die.sides == 0 || kind(&die.purpose) == kind(&self.purpose);
        let spare = self.spare.iter().position(|die| is_alike(die) && die.fits(sides))?;
        Some(self.spare.remove(spare).face)
    }
}

impl DiceSource for Roller {
    fn face(&mut self, sides: u32) -> u32 {
        let next = self.next_face(sides);
        let face =
            self.earlier_face(sides).or_else(|| Some(self.fresh.as_mut()?.face(sides))).unwrap_or(next);
        self.faces.push(face);
        if self.rolled.len() < DICE_REMEMBERED {
            self.rolled.push(Die { purpose: self.purpose.clone(), sides, face });
        }
        face
    }
}
