//! How far an exploration may go.

use std::sync::atomic::{AtomicBool, Ordering};

const BYTES_PER_STATE: usize = 80;

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) states: usize,
    /// A unit is about one instruction of the machine.
    pub(crate) work: usize,
    pub(crate) progress: Option<&'a (dyn Fn(usize) + Sync)>,
    pub(crate) cancelled: Option<&'a AtomicBool>,
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self { states: 16_000_000, work: usize::MAX, progress: None, cancelled: None }
    }
}

impl Budget<'_> {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.is_some_and(|cancelled| cancelled.load(Ordering::Relaxed))
    }

    /// Wide states and rolls with many outcomes cost more than their count shows.
    pub(super) fn bytes(&self) -> usize {
        self.states.max(Self::default().states).saturating_mul(BYTES_PER_STATE)
    }
}
