//! Shows that a long analysis is getting somewhere. Short ones, and those not on a terminal, show nothing.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gamebook_analysis::Analysis;
use indicatif::ProgressBar;

use crate::terminal::thousands;

const PATIENCE: Duration = Duration::from_millis(400);

/// Runs an analysis with a spinner on standard error that counts these things.
pub(crate) fn show<T>(analysis: Analysis<'_>, things: &str, run: impl FnOnce(&Analysis<'_>) -> T) -> T {
    let (began, spinner) = (Instant::now(), OnceLock::new());
    let report = |count: usize| {
        if began.elapsed() > PATIENCE {
            let spinner = spinner.get_or_init(|| {
                let spinner = ProgressBar::new_spinner();
                spinner.enable_steady_tick(Duration::from_millis(100));
                spinner
            });
            spinner.set_message(format!("{} {things}", thousands(count as u64)));
        }
    };
    let result = run(&analysis.on_progress(&report));
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    result
}
