//! Writes classic text.

use gamebook_core::Book;

use super::markers;
use crate::plain::{self, PlainPage};
use crate::written::Written;

const LINE_WIDTH: usize = 90;

pub(crate) fn write(book: &Book, written: &mut Written) {
    let mut pages = plain::pages(book, ".txt", written);
    let is_page_number =
        |id: &str| !id.starts_with('0') && !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
    if book.start().is_some_and(|start| start.id() != "1")
        || !pages.iter().flat_map(PlainPage::ids).all(is_page_number)
    {
        plain::renumber(book, &mut pages, written);
    }
    written.note_pages(
        "page titles have no place in .txt",
        pages.iter().filter(|page| page.title.is_some()).map(|page| page.written_id),
    );
    written.note_pages(
        "outcomes have no place in .txt",
        pages.iter().filter(|page| page.outcome.is_some()).map(|page| page.written_id),
    );

    let mut respaced = Vec::new();
    if let Some(title) = book.title() {
        write_words("", &title.replace('\n', " "), "the title", written);
    }
    for page in &pages {
        if !written.text.is_empty() {
            written.text.push('\n');
        }
        let owner = format!("page `{}`", page.written_id);
        write_words(&format!("#{}", page.id), &page.text, &owner, written);
        for (target, label) in &page.choices {
            write_words(&format!(".{target}"), label, &owner, written);
        }
        let mut texts = page.choices.iter().map(|(_, label)| label).chain([&page.text]);
        if texts.any(|text| {
            text.contains("  ") || text.contains(|c: char| c.is_whitespace() && !matches!(c, ' ' | '\n'))
        }) {
            respaced.push(page.written_id);
        }
    }
    written.note_pages("tabs, no-break spaces and runs of spaces become single spaces", respaced);
}

/// Writes a marker and its words, wrapped to lines.
fn write_words(marker: &str, text: &str, owner: &str, written: &mut Written) {
    let mut line = marker.to_owned();
    for (index, text_line) in text.split('\n').enumerate() {
        if index > 0 {
            line += r" \n";
        }
        let mut words = text_line.split_whitespace();
        let mut starts_text_line = index > 0;
        while let Some(word) = words.next() {
            // At the start of a line `#2.` would be a marker too, so no line starts with a sign.
            let must_stay = word.starts_with(['#', '.']);
            if !line.is_empty()
                && !must_stay
                && (starts_text_line || line.chars().count() + word.chars().count() >= LINE_WIDTH)
            {
                written.text.extend([&std::mem::take(&mut line), "\n"]);
            }
            starts_text_line = false;
            let context = || {
                format!(
                    "{} {word} {}",
                    if line.is_empty() { "" } else { "x" },
                    words.clone().next().unwrap_or_default()
                )
            };
            let is_marker = must_stay
                && markers::scan(&context()).markers.first().is_some_and(|marker| marker.start <= 2);
            if !line.is_empty() {
                line.push(' ');
            }
            if is_marker || word == r"\n" {
                written.lose(format!(
                    "{owner} has the word `{word}`, which .txt would read as a marker; it becomes `({word})`"
                ));
                line += &format!("({word})");
            } else {
                line += word;
            }
        }
    }
    written.text.extend([&line, "\n"]);
}
