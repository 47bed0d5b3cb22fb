//! `@words`: an author's own phrases, and the mistakes that their file can hold.

use gamebook_core::Book;
use gamebook_formats::{Format, Reader, Reading, write};
use proptest::prelude::*;

use crate::seeded;

fn read(header: &str, words: &str) -> Reading {
    let book = format!("{header}\n@words own/words.ftl\n#a\nHello.\n");
    Reader::new()
        .read_from(&[("a.book", book.as_str()), ("own/words.ftl", words)].as_slice(), "a.book")
        .unwrap()
}

#[track_caller]
fn book(header: &str, words: &str) -> Book {
    let reading = read(header, words);
    assert!(reading.diagnostics().is_empty(), "{:#?}", reading.diagnostics());
    reading.book().clone()
}

fn mistakes(words: &str) -> Vec<String> {
    read("", words).diagnostics().iter().map(ToString::to_string).collect()
}

#[test]
fn a_phrase_comes_from_the_file_then_the_language_then_english() {
    let mut book = book("@lang fr", "\u{FEFF}# Mine\r\nattack = Frapper\r\n    fort\r\n");
    assert_eq!(["attack", "the_end"].map(|id| book.words().get(id)), ["Frapper fort", "Fin"]);
    book.set_language("qaa");
    assert_eq!(["attack", "the_end"].map(|id| book.words().get(id)), ["Frapper fort", "The end"]);
}

#[test]
fn a_number_picks_a_variant_by_its_value_or_its_plural_category() {
    let words =
        "you_hit = { $damage ->\n [0] nic\n [one] rana\n [few] { $damage } rany\n *[many] { $damage } ran\n}";
    let book = book("@lang pl-PL", words);
    let said = [0, 1, 22, 12, -2].map(|damage| book.words().fill("you_hit", &[("damage", &damage)]));
    assert_eq!(said, ["nic", "rana", "22 rany", "12 ran", "-2 rany"]);
}

#[test]
fn terms_and_references_are_resolved() {
    let words = r#"
-log = { $case ->
   *[subject] der Bogen
    [object] den Bogen
  }
  .gender = masculine
sheet = { -log }
undo = { sheet }, { -log(case: "object") }, { -log.gender ->
    [masculine] er
   *[other] es
  } { "{\u0021" }
"#;
    assert_eq!(book("", words).words().get("undo"), "der Bogen, den Bogen, er {!");
}

#[test]
fn the_built_in_scenarios_take_the_books_words() {
    for (header, language) in [("", ""), ("@lang pt-BR", "pt-BR")] {
        let scenarios = book(header, "ironman = Sem volta").scenarios();
        let ironman = scenarios.get("IRONMAN").unwrap();
        assert_eq!((ironman.name_in(language), ironman.name()), ("Sem volta", "Ironman"));
        assert_eq!(ironman.about_in(language), Some("There is no undo."));
    }
}

#[test]
fn a_mistake_is_told_with_its_place_in_the_file() {
    for (words, expected) in [
        ("atack = Hit", "1:1: error[unknown-name]: there is no phrase `atack`; did you mean `attack`?"),
        ("start-again = Anew", "did you mean `start_again`?"),
        (
            "\ngained = Got { $itme }",
            "2:16: error[unknown-name]: `gained` has no variable `$itme`; did you mean `$item`?",
        ),
        ("undo = { $n }", "1:10: error[unknown-name]: `undo` has no variable `$n`; it has no variables"),
        (
            "gained = Got {item}",
            "1:15: error[unknown-name]: this file has no `item`; for the variable, write `$item`",
        ),
        ("gained = Got { $item\nundo = Back", "1:21: error[syntax]: a `{` is not closed here"),
        ("undo: Back", "1:5: error[syntax]: `=` is needed after a phrase's id"),
        ("undo =\n", "1:1: error[syntax]: `undo` has no text"),
        ("undo = a\nundo = b", "2:1: error[syntax]: `undo` is given twice"),
        ("undo = a\n  .title = b", "2:4: error[syntax]: a phrase has no attributes"),
        ("you_hit = { NUMBER($damage) }", "1:13: error[unknown-name]: there is no function `NUMBER`"),
        ("undo = { \"\\u00é\" }", "1:11: error[syntax]: this escape has too few digits"),
        (
            "-a = { -b }\n-b = { -a }\nundo = { -a }\nkeep = { -a }",
            "2:8: error[syntax]: `-a` refers to itself",
        ),
        ("paper_and = { $a }{ $a }{ $a }", "1:1: error[limit]: `paper_and` shows `$a` more than twice"),
    ] {
        let found = mistakes(words);
        assert!(
            found.len() == 1 && found[0].starts_with("own/words.ftl:") && found[0].contains(expected),
            "{found:#?}"
        );
    }
}

#[test]
fn a_file_that_would_blow_up_is_refused() {
    let doubling: String = (0..60).map(|n| format!("-t{n} = {{ -t{0} }}{{ -t{0} }}\n", n + 1)).collect();
    let chain: String = (0..5_000).map(|n| format!("-t{n} = {{ -t{} }}\n", n + 1)).collect();
    for words in [
        format!("{doubling}-t60 = {{ \"\" }}\nundo = {{ -t0 }}"),
        format!("{chain}undo = {{ -t0 }}"),
        format!("undo = {}", "{".repeat(100_000)),
        format!("undo = {{{}", "A(\n".repeat(50_000)),
        format!("undo = {}", "a".repeat(5_000)),
        "# a\n".repeat(100_000),
    ] {
        let found = mistakes(&words);
        assert!(found.len() == 1 && found[0].contains("error[limit]"), "{found:#?}");
    }
}

#[test]
fn the_file_is_in_the_folder_and_there_is_only_one() {
    let problem = |header| read(header, "").diagnostics()[0].message().to_owned();
    assert_eq!(problem("@words ../words.ftl"), "`../words.ftl` is outside the book's folder");
    assert_eq!(problem("@words own/words.ftl"), "the book has `@words` twice");
}

#[test]
fn a_written_book_takes_the_file_along_or_says_that_it_cannot() {
    let book = book("", "undo = Back\r\n");
    let written = write(&book, Format::Book);
    assert!(written.text().starts_with("@words \"own/words.ftl\"\n"), "{}", written.text());
    assert_eq!(written.pictures().collect::<Vec<_>>(), [("own/words.ftl", b"undo = Back\r\n".as_slice())]);
    assert!(write(&book, Format::Classic).notes().iter().any(|note| note.contains("file of words")));
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_file_gives_placed_mistakes_and_phrases_of_one_line(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "\ngained = ", "\nundo = ", "\n-t = ", "{", "}", "{ $item }", "{ $item ->\n", " *[other] ", " [1] ", "\n}",
                "\n", " ", "\"", "\\", "\\u0", "\\u000A", "é", "洞", "-t", "undo", "(", ")", "a:", ".a", "=", "#", "$", "\t", "1",
            ]),
            0..16,
        )
    ) {
        let reading = read("", &pieces.concat());
        for mistake in reading.diagnostics() {
            prop_assert!(mistake.to_string().starts_with("own/words.ftl:"));
        }
        let words = reading.book().words();
        let said = words.fill("gained", &[("item", &1)]) + words.get("undo");
        prop_assert!(!said.contains(char::is_control));
    }
}
