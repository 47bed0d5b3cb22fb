//! Writes maze JSON, with each choice on a line of its own.

use gamebook_core::Book;

use crate::plain;
use crate::written::Written;

pub(crate) fn write(book: &Book, written: &mut Written) {
    let mut pages = plain::pages(book, ".json", written);
    if book.title().is_some() {
        written.note("the book's title has no place in .json");
    }
    // A maze starts on page "1" if it has one, and else on its first page.
    if let Some(start) = book.start().filter(|start| start.id() != "1") {
        if book.page("1").is_some() {
            plain::renumber(book, &mut pages, written);
        } else {
            pages.sort_by_key(|page| page.id != start.id());
        }
    }
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let members = pages.iter().map(|page| {
        let pairs: Vec<_> = page
            .choices
            .iter()
            .map(|(target, label)| format!("\n      [{}, {}]", quote(target), quote(label)))
            .collect();
        let fields = [
            page.title.map(|title| format!(r#""title": {}"#, quote(title))),
            Some(format!(r#""text": {}"#, quote(&page.text))),
            Some(format!(r#""next": [{}{}]"#, pairs.join(","), if pairs.is_empty() { "" } else { "\n    " })),
            page.outcome.map(|outcome| format!(r#""outcome": "{outcome}""#)),
        ];
        format!(
            "  {}: {{\n    {}\n  }}",
            quote(&page.id),
            fields.into_iter().flatten().collect::<Vec<_>>().join(",\n    ")
        )
    });
    written.text = format!("{{\n{}\n}}\n", members.collect::<Vec<_>>().join(",\n"));
}
