//! What the player has to show, and whom it is for.

/// Whom the output is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Screen,
    Json,
}

/// What to show after a command.
pub(super) enum Reply {
    /// The stop, after whatever loading had to reconcile.
    Stop(Vec<String>),
    /// Styled text for the screen, and the same for programs.
    Info(String, serde_json::Value),
    /// A sentence that programs have no need of.
    Done(String),
}
