//! A game as programs see it.

use gamebook_core::{Event, Fault, Foe, Game, Status};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::slots::Slot;

#[derive(Serialize)]
pub(super) struct StopLine<'a> {
    page: &'a str,
    text: String,
    choices: Vec<String>,
    #[serde(serialize_with = "variables")]
    vars: &'a Game,
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<&'static str>,
    /// The page that isn't written.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    foe: Option<Foe>,
    events: Vec<&'a Event>,
    /// What loading had to reconcile.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

impl<'a> StopLine<'a> {
    pub(super) fn of(game: &'a Game, notes: Vec<String>) -> Self {
        let ((outcome, fault), detail) = (game.status().keys(), game.stop().detail.as_deref());
        let is_missing = game.status() == Status::Fault(Fault::MissingPage);
        Self {
            page: game.page().id(),
            text: game.text(),
            choices: game.choices(),
            vars: game,
            outcome,
            fault,
            target: detail.filter(|_| is_missing),
            ending: detail.filter(|_| !is_missing),
            title: game.page().title(),
            foe: game.foe(),
            notes,
            events: game
                .stop()
                .events
                .iter()
                .filter(|event| !matches!(event, Event::Title { .. } | Event::Text(_)))
                .collect(),
        }
    }
}

fn variables<S: Serializer>(game: &&Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(game.variables())
}

pub(super) fn help(is_trial: bool) -> serde_json::Value {
    json!({ "commands": super::command::words(is_trial).map(|(word, ..)| word).collect::<Vec<_>>() })
}

pub(super) fn sheet(game: &Game) -> serde_json::Value {
    let shown = game
        .book()
        .header()
        .variables
        .iter()
        .zip(game.variables())
        .filter(|(variable, _)| variable.is_shown());
    let entries: Vec<_> = shown
        .map(|(variable, (name, value))| json!({ "name": name, "label": variable.caption(), "value": value }))
        .collect();
    json!({ "sheet": entries })
}

pub(super) fn saves(slots: &[Slot]) -> serde_json::Value {
    json!({ "saves": slots.iter().map(|slot| &slot.name).collect::<Vec<_>>() })
}
