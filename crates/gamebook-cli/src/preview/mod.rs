//! The live preview: one thread reads the book whenever it changes, one analyses it, and the server
//! hands out whatever they have published so far. So a slow analysis never holds up a reload.

mod analyst;
mod map;
mod server;
mod watcher;

use std::sync::Arc;

use gamebook_analysis::Solution;
use gamebook_core::{Book, Diagnostic};
use serde::Serialize;

pub(crate) use server::serve;
pub(crate) use watcher::follow;

type Publisher = tokio::sync::watch::Sender<State>;
pub(crate) type States = tokio::sync::watch::Receiver<State>;

/// What the page is told. The parts that it fetches apart have versions, which say when to.
#[derive(Clone, Default, Serialize)]
pub(crate) struct State {
    /// Goes up with every change to anything here.
    version: u64,
    /// Tells this book from any other that is served at the same address.
    key: String,
    title: String,
    language: Option<String>,
    /// Why the latest edit can't be played, shown as in the terminal. All else is of the last good version.
    errors: Vec<String>,
    book_version: u64,
    #[serde(skip)]
    book: Option<Arc<Playable>>,
    map_version: u64,
    findings: Arc<[Diagnostic]>,
    /// Whether the findings that need a search are still to come.
    is_searching: bool,
    /// Why they, or the odds, never will.
    analysis_problem: Option<String>,
    /// None while they are being worked out.
    odds: Option<Arc<Solution>>,
}

struct Playable {
    book: Book,
    page: String,
    json: String,
}

fn publish(publisher: &Publisher, change: impl FnOnce(&mut State)) {
    publisher.send_modify(|state| {
        state.version += 1;
        change(state);
    });
}
