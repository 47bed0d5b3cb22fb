//! Fits text to boxes. The viewer picks the font, so widths are generous estimates.

use gamebook_core::text::printable;

/// The text on one line, with no control characters, cut to at most `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    let spaced = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let kept: Vec<char> = spaced.take(most + 1).collect();
    if kept.len() <= most {
        return kept.into_iter().collect();
    }
    format!("{}…", kept[..most - 1].iter().collect::<String>().trim_end())
}

/// The text broken at spaces into lines of at most `columns` characters.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| shortened(word, columns)) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word),
        }
    }
    lines
}

/// How wide the text is in a sans-serif font of this size.
pub(crate) fn width(text: &str, size: i32) -> i32 {
    let hundredths = |c| match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' | '!' | ':' | '·' => 31,
        'f' | 'r' | 't' | '-' | '(' | ')' => 40,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 93,
        c if c >= '\u{1100}' => 102,
        c if c.is_uppercase() => 74,
        _ => 61,
    };
    text.chars().map(hundredths).sum::<i32>() * size / 100
}
