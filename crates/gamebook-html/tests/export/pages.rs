//! What the pages of a site say.

use std::collections::BTreeMap;

use gamebook_core::script::{Line, Name, Phrase, Picture, Prose};
use gamebook_core::source::Span;
use gamebook_core::text::{BlockKind, Join, Run};
use gamebook_core::{Book, Choice, Outcome, Page};
use gamebook_html::{ExportError, SiteOptions, write_site};

use crate::{book_of, chain, files};

pub(crate) fn export(book: &Book, options: SiteOptions) -> Result<BTreeMap<String, String>, ExportError> {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("site");
    write_site(book, &folder, &options).map(|_| files(&folder))
}

fn site(book: &Book) -> BTreeMap<String, String> {
    export(book, SiteOptions::default()).unwrap()
}

fn page_of(id: &str, lines: Vec<Line>) -> Page {
    Page::from_script(Name::new(id, Span::default()), None, lines)
}

fn block(kind: BlockKind, run: Run) -> Line {
    let phrase = Phrase { runs: [run].into(), values: Box::default() };
    Line::Prose(Prose { kind, join: Join::Block, phrase, span: Span::default() })
}

fn add_picture(book: &mut Book, key: &str, media_type: &'static str, bytes: &[u8]) {
    book.header_mut().pictures.insert(key.into(), Picture { media_type, bytes: bytes.into() });
}

#[test]
fn every_kind_of_text_is_rendered() {
    let link = |address: &str| Run { link: Some(address.into()), ..Run::plain("here") };
    let picture = |key: &str| Run { picture: Some(key.into()), ..Run::plain("A \"map\"") };
    let mut book = book_of([page_of(
        "1",
        vec![
            block(BlockKind::Paragraph, Run::plain("<b>\n\x1b")),
            block(BlockKind::Quote, Run { emphasis: true, strong: true, ..Run::plain("Hm") }),
            block(BlockKind::Bullet, Run { code: true, ..Run::plain("x") }),
            block(BlockKind::Numbered(7), link("https://example.org/?a&b")),
            block(BlockKind::Numbered(8), link("javascript:alert(1)")),
            block(BlockKind::Paragraph, picture("map.png")),
            block(BlockKind::Paragraph, picture("map.svg")),
            block(BlockKind::Paragraph, picture("lost.png")),
        ],
    )]);
    add_picture(&mut book, "map.png", "image/png", b"a");
    add_picture(&mut book, "map.svg", "image/svg+xml", b"<svg/>");
    book.header_mut().cover = Some("map.png".into());

    let site = site(&book);
    let png = "picture-0cc175b9c0f1b6a831c399e269772661.png";
    let svg = "picture-677433a0892aaed7b7d2628c313c9775.svg";
    let expected = format!(
        "<p>&#60;b&#62;<br>\n\u{FFFD}</p>\n\
         <blockquote>\n<p><strong><em>Hm</em></strong></p>\n</blockquote>\n\
         <ul>\n<li><code>x</code></li>\n</ul>\n\
         <ol>\n<li value=\"7\"><a href=\"https://example.org/?a&#38;b\" rel=\"noreferrer\">here</a></li>\n\
         <li value=\"8\">here</li>\n</ol>\n\
         <p><img src=\"{png}\" alt=\"A &#34;map&#34;\"></p>\n\
         <p><img src=\"{svg}\" alt=\"A &#34;map&#34;\"></p>\n\
         <p>A &#34;map&#34;</p>\n"
    );
    assert!(site["1.html"].contains(&expected), "{}", site["1.html"]);
    assert!(site["index.html"].contains(png) && site[png].starts_with('a'));
}

#[test]
fn only_a_marked_outcome_says_win_or_lose() {
    let site = site(&book_of([
        Page::new("1", "").with_choice(Choice::new("", "plain")),
        Page::new("plain", "You win a goldfish."),
        Page::new("won", "").with_outcome(Outcome::Win),
        Page::new("lost", "").with_outcome(Outcome::Lose),
    ]));
    for (file, heading) in [("plain.html", "The end"), ("won.html", "You win"), ("lost.html", "You lose")] {
        assert!(site[file].contains(&format!("<h2>{heading}</h2>")));
        assert!(site[file].contains("href=\"1.html\">Start again"));
    }
    assert!(site["1.html"].contains("href=\"plain.html\"><span>Continue<"));
}

#[test]
fn pages_declare_the_language_and_its_direction() {
    let mut book = chain(&["1"], "");
    assert!(site(&book)["1.html"].contains("lang=\"en\" dir=\"ltr\""));
    book.set_language("ar-EG");
    assert!(site(&book)["index.html"].contains("lang=\"ar-EG\" dir=\"rtl\""));
}

#[test]
fn a_secret_site_shows_no_id_and_no_secret() {
    let mut book = book_of([
        Page::new("1", "").with_choice(Choice::new("On", "vault")).with_choice(Choice::new("Up", "attic")),
        Page::new("vault", "").with_title("vault"),
    ]);
    add_picture(&mut book, "vault.png", "image/png", b"a");
    for (name, text) in export(&book, SiteOptions::default().secret("sesame").draft()).unwrap() {
        assert!(!["vault", "attic", "sesame"].iter().any(|word| name.contains(word) || text.contains(word)));
    }
    let site = export(&book, SiteOptions::default().secret("42").draft()).unwrap();
    assert!(site.contains_key("e0c641195b27425bb056ac56f8953d24.html"));
    assert!(!export(&book, SiteOptions::default().secret("").draft()).unwrap_err().is_book_fault());
}

#[test]
fn a_missing_page_needs_a_draft() {
    let book =
        book_of([Page::new("1", "").with_choice(Choice::new("A", 2)).with_choice(Choice::new("B", 2))]);
    let error = export(&book, SiteOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "page `1` leads to page `2`, which isn't written yet");
    assert!(error.is_book_fault());
    let draft = export(&book, SiteOptions::default().draft()).unwrap();
    assert!(draft["2.html"].contains("written yet"));
    assert_eq!(draft.len(), 4);
}

#[test]
fn an_empty_book_is_refused() {
    assert!(matches!(export(&Book::new(), SiteOptions::default().draft()), Err(ExportError::NoStart)));
}
