//! What a person at a terminal is asked before a game: whether to go on, and which scenario to play.

use gamebook_core::view::Word;
use gamebook_core::{Book, Game, Setup};

use super::input::Input;
use super::menu;
use super::output::Output;
use super::session::Session;
use super::slots::Slots;
use crate::failure::Result;
use crate::terminal::count;

/// Asks, then plays. `setup` has no scenario yet.
pub(crate) fn ask_and_play(book: &Book, setup: Setup, mut input: Input) -> Result {
    if !input.is_a_person() {
        return Session::new(Game::start(book, &setup)?, input, Output::Screen).run(Vec::new());
    }
    let slots = Slots::of(book);
    if let (name, Some(save)) = slots.automatic() {
        let title = book
            .page(save.page())
            .and_then(|page| page.title())
            .map(|title| format!("{title}, "))
            .unwrap_or_default();
        let place = format!("{title}after {}", count(save.choices_taken(), "choice"));
        let entries = [
            ("Go on".to_owned(), gamebook_core::text::capitalized(&place)),
            ("Start again".to_owned(), String::new()),
        ];
        match menu::pick(&format!("You left “{}” unfinished.", book.display_title()), &entries, &mut input)?
        {
            None => return Ok(()),
            Some(0) => {
                let (game, notes) = slots.load(Some(&name))?;
                return Session::resumed(game, input, name).run(notes);
            }
            Some(_) => {}
        }
    }
    match pick_scenario(book, setup, &mut input)? {
        Some(setup) => Session::new(Game::start(book, &setup)?, input, Output::Screen).run(Vec::new()),
        None => Ok(()),
    }
}

/// None if the reader leaves instead.
fn pick_scenario(book: &Book, setup: Setup, input: &mut Input) -> Result<Option<Setup>> {
    if book.own_scenarios().is_empty() {
        return Ok(Some(setup));
    }
    let (language, all) = (book.language().unwrap_or_default(), book.scenarios());
    let mut scenarios = all.all_in(language);
    scenarios.sort_by_key(|scenario| !book.own_scenarios().contains(scenario));
    let entries = scenarios.iter().map(|scenario| {
        (scenario.name_in(language).to_owned(), scenario.about_in(language).unwrap_or_default().to_owned())
    });
    let entries: Vec<_> =
        [(book.word(Word::StandardGame), String::new())].into_iter().chain(entries).collect();
    let picked = menu::pick(&book.word(Word::PickScenario), &entries, input)?;
    Ok(picked.map(|index| if index == 0 { setup } else { setup.scenario(scenarios[index - 1].key()) }))
}
