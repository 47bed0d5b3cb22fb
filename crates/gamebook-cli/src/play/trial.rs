//! A game that an author starts from any page, and whose sheet they may change to try other cases.

use gamebook_core::{Book, Game, Setup, Value, spelling};
use serde_json::json;

use super::output::Reply;
use super::screen;
use crate::failure::{Failure, Result};
use crate::shortcut::Shortcut;
use crate::terminal::count;

/// Plays the route, and says what was done. `setup` has the route's scenario.
pub(crate) fn start_trial(
    book: &Book,
    page: &str,
    setup: &Setup,
    Shortcut { route, scenario }: &Shortcut,
) -> Result<(Game, Vec<String>)> {
    let game = Game::replay(book, setup, route)?;
    let choices = count(route.choices().len(), "choice");
    let scenario = scenario.as_ref().map(|key| format!(" in scenario {key}")).unwrap_or_default();
    let onward = match game.page().id() {
        here if here == page => String::new(),
        here => format!(", which led straight on to `{here}`"),
    };
    let note = format!("Took {choices}{scenario} to reach `{page}`{onward}. Type set to change the sheet.");
    Ok((game, vec![note]))
}

/// Obeys `set NAME VALUE`. By itself, `set` lists every variable, hidden ones too.
pub(super) fn set(game: &mut Game, words: &str) -> Result<Reply> {
    let words: Vec<_> = words.split([' ', '\t', '=']).filter(|word| !word.is_empty()).collect();
    let (name, value) = match words[..] {
        [] => return Ok(list(game)),
        [name, value] => (name, value.parse::<Value>().ok()),
        [name, ..] => (name, None),
    };
    if game.variable(name).is_none() {
        let hint = spelling::nearest(name, game.variables().map(|(name, _)| name))
            .map_or_else(|| "type set to list them".to_owned(), |near| format!("did you mean `{near}`?"));
        return Err(Failure::Call(format!("there is no stat, item or flag `{name}`; {hint}")));
    }
    let usage = || Failure::Call(format!("type set {name} VALUE, where the value is a whole number, t or f"));
    game.set_variable(name, value.ok_or_else(usage)?)?;
    Ok(Reply::Stop(Vec::new()))
}

fn list(game: &Game) -> Reply {
    let values: Vec<_> = game.variables().map(|(name, value)| format!("{name}={value}")).collect();
    let text = match &values[..] {
        [] => screen::aside("This book has no stats, items or flags."),
        _ => screen::aside(&values.join("  ")) + &screen::aside("Type set NAME VALUE to change one."),
    };
    let vars: serde_json::Map<_, _> =
        game.variables().map(|(name, value)| (name.to_owned(), json!(value))).collect();
    Reply::Info(text, json!({ "vars": vars }))
}
