//! The picture that stands for the book on a reader's shelf.

use askama::Template;

use crate::edition::Edition;
use crate::plain::Plain;
use crate::svg;

const MOST_LINES: usize = 4;
/// How many letters of size 1 fit between the rules of the frame, at a generous width for each.
const MEASURE: usize = 1650;

/// The name of the drawn cover's file.
pub(super) const DRAWN: &str = "book--cover.svg";

/// A cover with the title and the author, and with this SVG if there is one.
pub(super) fn draw(edition: &Edition, picture: Option<&[u8]>) -> String {
    let picture = picture.map(svg::data_address);
    let lines = lines(edition.title);
    let largest = if picture.is_some() { 110 } else { 140 };
    let size = lines.iter().map(|line| size_to_fit(line, largest)).min().unwrap_or(largest);
    let (middle, leading) = (if picture.is_some() { 1300 } else { 760 }, size * 6 / 5);
    let top = middle - leading * lines.len().saturating_sub(1) / 2;
    let lines = lines.into_iter().enumerate().map(|(index, line)| (line, top + index * leading)).collect();
    let author = edition.author.map(|author| (author, size_to_fit(author, 60)));
    Drawing { picture: picture.as_deref(), lines, size, author }.to_string()
}

#[derive(Template)]
#[template(path = "epub/cover.svg")]
struct Drawing<'a> {
    picture: Option<&'a str>,
    /// Each with its baseline.
    lines: Vec<(String, usize)>,
    size: usize,
    /// With its size.
    author: Option<(&'a str, usize)>,
}

fn lines(title: &str) -> Vec<String> {
    let mut width = 14;
    loop {
        let lines = textwrap::wrap(title, width);
        if lines.len() <= MOST_LINES || width > title.len() {
            return lines.into_iter().take(MOST_LINES).map(String::from).collect();
        }
        width += width / 4;
    }
}

fn size_to_fit(line: &str, largest: usize) -> usize {
    (MEASURE / textwrap::core::display_width(line).max(1)).clamp(1, largest)
}
