//! `gamebook-core`: books, findings and games.

use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use gamebook_core::{
    Book, BookError, Choice, Code, Diagnostic, Fault, Game, GameError, Outcome, Page, Place, Route, Save,
    SaveError, ScenarioError, Scenarios, Setup, Severity, Status, Value,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

implements!(Book, Setup: [Clone + Default]);
implements!(BookError: [Clone + Eq + Error]);
implements!(Choice, Save: [Clone + PartialEq]);
implements!(Code: [Copy + Ord + Hash + Display]);
implements!(Diagnostic: [Clone + Error + Serialize]);
implements!(Fault, Status: [Copy + Eq]);
implements!(Game: [Clone]);
implements!(GameError: [Clone + Error]);
implements!(Outcome: [Copy + Ord + Hash + Display + Serialize + DeserializeOwned]);
implements!(Page: [Clone + PartialEq + Display]);
implements!(Place: [Clone + Display]);
implements!(Route: [Clone + Default + Eq + Serialize + DeserializeOwned]);
implements!(SaveError: [Clone + Error + From<GameError>]);
implements!(Severity: [Copy + Eq + Hash + Display]);
implements!(Value: [Copy + Eq + Display + FromStr<Err = ScenarioError> + Serialize + DeserializeOwned]);

signatures! {
    Book::new => fn() -> Book;
    Book::add_page => fn(&mut Book, Page) -> Result<(), BookError>;
    Book::len => fn(&Book) -> usize;
    Book::is_empty => fn(&Book) -> bool;
    Book::page => for<'a> fn(&'a Book, &str) -> Option<&'a Page>;
    Book::pages => fn(&Book) -> &[Page];
    Book::start => fn(&Book) -> Option<&Page>;
    Book::title => fn(&Book) -> Option<&str>;
    Book::author => fn(&Book) -> Option<&str>;
    Book::language => fn(&Book) -> Option<&str>;
    Book::id => fn(&Book) -> &str;
    Book::edition => fn(&Book) -> u32;
    Book::scenarios => fn(&Book) -> Scenarios;

    BookError::DuplicatePage => fn(String) -> BookError;
    [BookError::PageZero, BookError::EmptyId, BookError::TooManyPages] => [BookError; 3];

    Page::numbered => fn(u64, &str) -> Result<Page, BookError>;
    Page::with_choice => fn(Page, Choice) -> Page;
    Page::with_outcome => fn(Page, Outcome) -> Page;
    Page::id => fn(&Page) -> &str;
    Page::title => fn(&Page) -> Option<&str>;
    Page::text => fn(&Page) -> String;
    Page::choice => fn(&Page, usize) -> Option<&Choice>;
    Page::is_ending => fn(&Page) -> bool;
    Page::outcome => fn(&Page) -> Option<Outcome>;

    Choice::label => fn(&Choice) -> String;
    Choice::target => fn(&Choice) -> &str;

    [
        Code::Syntax, Code::UnknownName, Code::Type, Code::Limit, Code::DuplicatePage, Code::NoStart,
        Code::MissingPage, Code::Trap, Code::Stuck, Code::Arithmetic, Code::Unwinnable, Code::Unreachable,
        Code::NeverOffered, Code::UnmarkedEnding, Code::Unused, Code::DeadLine, Code::NearMiss,
        Code::Encoding, Code::NotImported, Code::Incomplete, Code::Tangled,
    ] => [Code; 21];
    Code::as_str => fn(Code) -> &'static str;
    [Severity::Error, Severity::Warning] => [Severity; 2];

    Diagnostic::code => fn(&Diagnostic) -> Code;
    Diagnostic::severity => fn(&Diagnostic) -> Severity;
    Diagnostic::is_error => fn(&Diagnostic) -> bool;
    Diagnostic::message => fn(&Diagnostic) -> &str;
    Diagnostic::help => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::place => fn(&Diagnostic) -> Option<&Place>;
    Diagnostic::page => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::target => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::scenario => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::route => fn(&Diagnostic) -> Option<&Route>;

    Place::file => fn(&Place) -> &str;
    Place::line => fn(&Place) -> usize;
    Place::column => fn(&Place) -> usize;

    Route::choices => fn(&Route) -> &[usize];
    Route::dice => fn(&Route) -> &[u32];

    Value::Number => fn(i32) -> Value;
    Value::Truth => fn(bool) -> Value;

    Setup::new => fn() -> Setup;
    Setup::seed => fn(Setup, u64) -> Setup;

    Game::new => fn(&Book) -> Result<Game, GameError>;
    Game::start => fn(&Book, &Setup) -> Result<Game, GameError>;
    Game::choose => fn(&mut Game, usize) -> Result<(), GameError>;
    Game::undo => fn(&mut Game) -> Result<(), GameError>;
    Game::can_undo => fn(&Game) -> bool;
    Game::restart => fn(&mut Game) -> Result<(), GameError>;
    Game::book => fn(&Game) -> &Book;
    Game::page => fn(&Game) -> &Page;
    Game::text => fn(&Game) -> String;
    Game::narration => fn(&Game) -> Vec<String>;
    Game::choices => fn(&Game) -> Vec<String>;
    Game::status => fn(&Game) -> Status;
    Game::scenario => fn(&Game) -> Option<&str>;
    Game::save => fn(&Game) -> Save;
    Game::load => fn(&Book, &Save) -> Result<(Game, Vec<String>), SaveError>;

    [Status::Choosing, Status::Stuck] => [Status; 2];
    Status::Ended => fn(Outcome) -> Status;
    Status::Fault => fn(Fault) -> Status;
    [Fault::MissingPage, Fault::Arithmetic, Fault::Limit] => [Fault; 3];

    GameError::Unplayable => fn(Diagnostic) -> GameError;
    [GameError::Over, GameError::NothingToUndo, GameError::UndoIsOff] => [GameError; 3];

    Save::from_json => fn(&str) -> Result<Save, SaveError>;
    Save::to_json => fn(&Save) -> String;
    Save::page => fn(&Save) -> &str;
    Save::choices_taken => fn(&Save) -> usize;

    SaveError::Damaged => fn(String) -> SaveError;
    SaveError::Newer => fn(u64) -> SaveError;
    SaveError::Game => fn(GameError) -> SaveError;
}

fields! {
    GameError::NoSuchChoice { number: usize, offered: usize }
    GameError::NoSuchFace { face: u32, sides: u32 }
    GameError::NoSuchScenario { key: String, known: Vec<String> }
    GameError::NoSuchOption { name: String, known: Vec<String> }
    GameError::BadOptionValue { option: String, value: Value, allowed: String }
    GameError::Contradiction { option: String, asked: Value, scenario: String, required: Value }
    SaveError::OtherBook { saved: String, book: String }
}

/// These two enums were released exhaustive, so they can never gain a variant.
fn exhaustive_matches(outcome: Outcome, value: Value) {
    let (Outcome::Win | Outcome::Lose | Outcome::End) = outcome;
    let (Value::Number(_) | Value::Truth(_)) = value;
}

fn book_setters(book: &mut Book, title: impl Into<String>, tag: impl Into<String>) -> [(); 2] {
    [book.set_title(title), book.set_language(tag)]
}

fn page_new(id: impl Into<String>, text: &str) -> Page {
    Page::new(id, text)
}

fn page_with_title(page: Page, title: impl Into<String>) -> Page {
    page.with_title(title)
}

fn page_choices(page: &Page) -> impl Iterator<Item = &Choice> {
    page.choices()
}

fn choice_new(label: impl Into<String>, target: impl Display) -> Choice {
    Choice::new(label, target)
}

fn setup_dice(setup: Setup, faces: impl IntoIterator<Item = u32>) -> Setup {
    setup.dice(faces)
}

fn setup_scenario(setup: Setup, key: impl Into<String>) -> Setup {
    setup.scenario(key)
}

fn setup_set(setup: Setup, option: impl Into<String>, value: Value) -> Setup {
    setup.set(option, value)
}

fn game_variables(game: &Game) -> impl Iterator<Item = (&str, Value)> {
    game.variables()
}
