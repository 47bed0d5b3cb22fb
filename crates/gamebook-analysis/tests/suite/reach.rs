use gamebook_analysis::{Analysis, Reach};
use gamebook_core::{Book, Game, Route, Setup};

use crate::book;
use crate::random_books::games;

fn play(book: &Book, setup: Setup, route: &Route) -> Game {
    let mut game = Game::start(book, &setup.dice(route.dice().iter().copied())).unwrap();
    route.choices().iter().for_each(|&number| game.choose(number).unwrap());
    game
}

/// A route's last stop is on its page, or else has left that page for the first time.
fn has_arrived(game: &Game, page: &str) -> bool {
    let save: serde_json::Value = serde_json::from_str(&game.save().to_json()).unwrap();
    let left = &save["stops"].as_array().unwrap().last().unwrap()["visited"];
    game.page().id() == page || left.as_array().is_some_and(|left| left.contains(&page.into()))
}

#[test]
fn a_route_is_found_to_just_the_pages_that_the_naive_solver_reaches() {
    let (mut routes, mut shut) = (0, 0);
    for (book, setup, naive, seed) in games().take(80) {
        for (index, page) in (0..).zip(book.pages()) {
            let is_reached = naive.halts().any(|(_, reached)| reached == index);
            match Analysis::new(&book).setup(setup.clone()).reach(page.id()).unwrap() {
                Reach::By(route) => {
                    assert!(has_arrived(&play(&book, setup.clone(), &route), page.id()), "seed {seed}");
                    routes += 1;
                }
                Reach::NoLink => assert!(!is_reached, "seed {seed}"),
                Reach::ShutOff => {
                    assert!(!is_reached, "seed {seed}");
                    shut += 1;
                }
                other => panic!("seed {seed}: {other:?}"),
            }
        }
    }
    assert!(routes > 100 && shut > 3, "only {routes} routes, and {shut} pages shut off");
}

/// Sixty rooms in a row, each with a trinket that the last page counts, a test of luck and a meal.
/// Three of them have a side room with a key, and there is no way back.
fn dungeon(lock: &str) -> Book {
    let mut source =
        "@stat luck 0..12 = 1d6 + 6\n@stat stamina 0..24 = 2d6 + 12\n@stat meals 0..10 = 10\n".to_owned();
    let trinkets: Vec<_> = (0..60).map(|room| format!("t{room}")).collect();
    source.extend(trinkets.iter().map(|trinket| format!("@item {trinket}\n")));
    source += "@flag k5\n@flag k25\n@flag k45\n@flag never\n@when stamina == 0 -> dead\n";
    for room in 0..60 {
        let next = room + 1;
        source += &format!(
            "#r{room}\n@if 2d6 > luck\n@set stamina -= 1d6\n@end\n.r{next} Pass\n.r{next} Take it @gain t{room}\n\
             .r{room} Eat @if meals > 0 @set meals -= 1 @set stamina += 4\n"
        );
        if room % 20 == 5 {
            source += &format!(".s{room} Look aside\n#s{room}\n.r{next} Take the key @gain k{room}\n");
        }
    }
    let trinkets = trinkets.join(", ");
    book(&format!(
        "{source}#r60\n.vault Unlock it @if {lock}\n.dead Sell up @if count({trinkets}) > 3\n#vault\n@win\n#dead\n@lose\n"
    ))
}

#[test]
fn keys_far_behind_a_door_are_fetched_in_a_book_too_large_to_list() {
    for lock in ["k5 and k25 and k45", "count(k5, k25, k45) == 3", "k5 and meals == 0", "luck == 7 and k25"] {
        let book = dungeon(lock);
        let Reach::By(route) = Analysis::new(&book).reach("vault").unwrap() else {
            panic!("no route past {lock}")
        };
        assert_eq!(play(&book, Setup::new(), &route).page().id(), "vault");
    }
}

#[test]
fn a_page_is_called_shut_off_only_with_proof() {
    let reach = |lock| Analysis::new(&dungeon(lock)).max_states(2000).reach("vault").unwrap();
    assert_eq!(reach("k5 and never"), Reach::ShutOff);
    assert_eq!(reach("meals + luck > 22"), Reach::Unknown);
}

#[test]
fn the_rolls_on_the_page_itself_are_left_to_chance() {
    let book = book("#a\n@if 1d6 == 5\n.b Go\n@end\n.a Wait\n#b\n@if 1d6 > 3\nHigh.\n@end\n");
    let Reach::By(route) = Analysis::new(&book).reach("b").unwrap() else { panic!("no route") };
    assert_eq!((route.choices(), route.dice()), (&[1][..], &[5][..]));
}
