//! What a program outside the workspace can read of a game, and do with a route.

use gamebook_core::view::{EventKind, Word};
use gamebook_core::{Book, Game, GameError, Route, Setup, Status, Value};

const FORD: &str = r#"
@option trolls 1..3 = 2 "Trolls about"
@option night = false
@stat skill 0..12 = 1d6 + 6 capped
@stat stamina 0..24 = 20
@stat _steps 0..9 = 0
@item coin "a coin"
@flag wet

#ford
.bank Wade @set skill -= 1d3
.weir Swim

#bank
@fight "Troll" skill 7 stamina 9 -> ford
.ford Flee
"#;

fn book(source: &str) -> Book {
    gamebook_formats::Reader::new().read_bytes("ford.book", source).book().clone()
}

#[test]
fn a_games_route_replays_it_whatever_the_seed_and_after_undo_restart_and_loading() {
    let book = book(FORD);
    for seed in 0..20 {
        let mut game = Game::start(&book, &Setup::new().seed(seed)).unwrap();
        game.restart().unwrap();
        while game.status() == Status::Choosing && game.choices_taken() < 8 {
            game.choose(1).unwrap();
        }
        game.undo().unwrap();
        let (game, _) = Game::load(&book, &game.save()).unwrap();

        let replayed = Game::replay(&book, &Setup::new().seed(99), &game.route().unwrap()).unwrap();
        assert_eq!((replayed.narration(), replayed.sheet()), (game.narration(), game.sheet()), "{seed}");
    }
}

#[test]
fn no_route_leads_to_a_sheet_that_the_rules_did_not_give() {
    let mut game = Game::new(&book(FORD)).unwrap();
    game.choose(1).unwrap();
    let (loaded, _) = Game::load(
        &book(&FORD.replace("Wade", "Wade @if wet").replace("weir Swim", "ford Wait")),
        &game.save(),
    )
    .unwrap();
    assert_eq!(loaded.route(), None);

    game.set_variable("wet", Value::Truth(true)).unwrap();
    assert_eq!((game.variable("wet"), game.variable("dry")), (Some(Value::Truth(true)), None));
    assert_eq!(game.route(), None);
}

#[test]
fn a_routes_dice_fall_before_the_setups() {
    let route = Route::new(vec![1, 1], vec![4, 1]);
    let game = Game::replay(&book(FORD), &Setup::new().dice([6, 5, 1, 2]), &route).unwrap();
    let event = game.events().next().unwrap();
    let EventKind::Round { foe, reader_dice, reader_total, foe_dice, foe_total, damage, .. } = event.kind()
    else {
        panic!("{event:?}")
    };
    assert_eq!(
        (reader_dice, reader_total, foe_dice, foe_total, damage),
        (&[6, 5][..], 20, &[1, 2][..], 10, 2)
    );
    assert_eq!(foe.summary(), "Troll: Skill 7, Stamina 7");
}

#[test]
fn a_route_that_does_not_fit_is_refused() {
    let replay =
        |choice, face| Game::replay(&book(FORD), &Setup::new(), &Route::new(vec![choice], vec![face]));
    assert!(matches!(replay(0, 1), Err(GameError::NoSuchChoice { number: 0, .. })));
    assert!(matches!(replay(1, 7), Err(GameError::NoSuchFace { face: 7, .. })));
}

#[test]
fn the_sheet_leaves_out_what_the_book_hides() {
    let game = Game::new(&book(FORD)).unwrap();
    let names: Vec<_> = game.sheet().iter().map(|entry| entry.name()).collect();
    assert_eq!(names, ["skill", "stamina", "coin"]);
}

#[test]
fn options_can_be_listed_before_a_game() {
    let book = book(FORD);
    let options = Setup::new().scenario("IRONMAN").options(&book).unwrap();
    let listed: Vec<_> =
        options.iter().map(|option| (option.label(), option.range(), option.value())).collect();
    let off = |label| (label, None, Value::Truth(false));
    assert_eq!(
        listed,
        [("Trolls about", Some(1..=3), Value::Number(2)), off("night"), off("undo"), off("hints")]
    );
}

#[test]
fn a_missing_page_is_told_in_the_books_language() {
    let mut book = book(FORD);
    let english = Game::replay(&book, &Setup::new(), &Route::new(vec![2], vec![])).unwrap();
    assert_eq!((english.missing_page(), english.ending_name()), (Some("weir"), None));
    assert_eq!(english.verdict().unwrap(), "This page isn’t written yet.");

    book.set_language("fr");
    let french = Game::replay(&book, &Setup::new(), &english.route().unwrap()).unwrap();
    assert_ne!(french.verdict().unwrap(), english.verdict().unwrap());
    assert_eq!(book.word(Word::Continue), "Continuer");
}
