//! A book's own words, and its language's, in every output.

use crate::support::Desk;

const BOOK: &str = r#"@title The Ford
@words words.ftl
@stat skill = 9
@stat stamina = 12
@stat monete = 3
#ford
A troll wants paying.
.bank Pay @if monete > 0 @set monete -= 1
.troll Refuse
#troll
@fight "Troll" skill 5 stamina 4 -> bank
#bank
@win
"#;

/// Markup in HTML, Liquid, SugarCube and Typst.
const MARKUP: &str = r#"<b>$x #y "z" [[a]] { "{{" } b"#;

fn desk(words: &str) -> Desk {
    Desk::with(&[("ford.book", BOOK), ("words.ftl", words)])
}

#[test]
fn an_authors_phrase_reaches_every_output_as_text() {
    let desk =
        desk(&["you_win", "map_win", "you_hit"].map(|id| format!("{id} = Hurrah {MARKUP}\n")).concat());
    desk.run_typing("play ford.book", "1\n").prints(r#"Hurrah <b>$x #y "z" [[a]] {{ b"#);
    for (command, file, shown) in [
        ("export ford.book --format web -o web.html", "web.html", r#"Hurrah \u003cb>$x #y \"z\" [[a]] {{ b"#),
        ("export ford.book --format typst -o ford.typ", "ford.typ", r#""Hurrah <b>$x #y \"z\" [[a]] {{ b""#),
        ("convert ford.book ford.twee", "ford.twee", r#"Hurrah &lt;b&gt;&#36;x #y "z" &#91;[a]] &#123;{ b"#),
        ("map ford.book -o map.svg", "map.svg", "Hurrah &#60;b&#62;$x"),
    ] {
        desk.run(command).exits(0);
        let written = desk.read(file);
        assert!(written.contains(shown), "{command}");
        assert!(written.matches("Hurrah").count() == written.matches(shown).count(), "{command}");
    }
    desk.run("export ford.book --format site --by-hand -o site").exits(0);
    let pages = desk.list("site").into_iter().map(|name| desk.read(&format!("site/{name}")));
    assert!(pages.collect::<String>().contains("<h2>Hurrah &#60;b&#62;$x"));
}

#[test]
fn a_file_says_which_names_are_plural_on_paper() {
    let paper = |words| {
        let desk = desk(words);
        desk.run("export ford.book --format typst -o ford.typ").exits(0);
        desk.read("ford.typ")
    };
    let (as_english, as_italian) = (paper(""), paper("paper_plural_endings = I E"));
    assert!(as_english.contains("lose 1 ") && !as_english.contains("subtract 1 from your "));
    assert!(as_italian.contains("subtract 1 from your ") && as_italian.contains(" score is more than 0"));
}

#[test]
fn converting_takes_the_file_along() {
    let desk = desk("you_win = Hurrah\r\n");
    desk.run("convert ford.book beside.book").exits(0);
    desk.run("convert ford.book copy/ford.book").exits(0);
    desk.run_typing("play copy/ford.book --lang de", "1\n").prints("Hurrah").prints("Zahl");
}

#[test]
fn the_map_follows_the_books_language() {
    let desk = desk("");
    desk.write("ford.book", format!("@lang fr\n{BOOK}"));
    desk.run("map ford.book -o map.html").exits(0);
    let map = desk.read("map.html");
    for words in
        ["<html lang=\"fr\">", "The Ford · carte", "VICTOIRE", "vaincre Troll", "si monete", "Vient de"]
    {
        assert!(map.contains(words), "{words}");
    }
}
