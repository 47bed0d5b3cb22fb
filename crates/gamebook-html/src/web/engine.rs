//! The modules of the player's engine, each after those that it imports.

pub(super) const MODULES: &[&str] = &[
    include_str!("../../player/engine/dice.js"),
    include_str!("../../player/engine/formulas.js"),
    include_str!("../../player/engine/machine.js"),
    include_str!("../../player/engine/words.js"),
    include_str!("../../player/engine/history.js"),
    include_str!("../../player/engine/matching.js"),
    include_str!("../../player/engine/capture.js"),
    include_str!("../../player/engine/retrace.js"),
    include_str!("../../player/engine/notes.js"),
    include_str!("../../player/engine/restore.js"),
    include_str!("../../player/engine/game.js"),
];
