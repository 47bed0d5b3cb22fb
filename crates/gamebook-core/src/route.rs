//! A playthrough that can be played again.

use serde::{Deserialize, Serialize};

/// A way through a book: the choices to take, and the faces that the dice must show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    choices: Vec<usize>,
    dice: Vec<u32>,
}

impl Route {
    /// A route of these [choices](Self::choices) and [dice](Self::dice), for [`Game::replay`](crate::Game::replay).
    pub fn new(choices: Vec<usize>, dice: Vec<u32>) -> Self {
        Self { choices, dice }
    }

    /// Each choice by the number that the reader sees, counted from 1.
    pub fn choices(&self) -> &[usize] {
        &self.choices
    }

    /// One face for each die, in rolling order.
    pub fn dice(&self) -> &[u32] {
        &self.dice
    }
}
