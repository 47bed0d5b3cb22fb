//! The player's modules and style, joined for one page. What ships is the source, less its comments and spare spaces.

macro_rules! modules {
    ($($path:literal),+ $(,)?) => { &[$(include_str!(concat!("../../player/", $path))),+] };
}

/// Each after those that it imports. They share one scope here, so their top-level names must differ.
const MODULES: &[&str] = modules![
    "dom.js",
    "prose.js",
    "fight.js",
    "story.js",
    "play.js",
    "cover.js",
    "storage.js",
    "files.js",
    "dialogs.js",
    "aside.js",
    "scroll.js",
    "screen.js",
    "taps.js",
    "keys.js",
    "main.js",
];

pub(super) fn script() -> String {
    let code: String =
        super::engine::MODULES.iter().chain(MODULES).map(|module| without_comments(module, "/**")).collect();
    let lines = code
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//") && !line.starts_with("import "));
    lines.map(|line| squeezed(line.strip_prefix("export ").unwrap_or(line))).collect()
}

/// A line of JavaScript without the spaces beside its punctuation, outside strings.
fn squeezed(line: &str) -> String {
    let is_punctuation = |c: char| "=,(){}[]:;?<>*&|!".contains(c);
    let (mut squeezed, mut is_in_string) = (String::new(), false);
    for (at, c) in line.char_indices() {
        match c {
            // From anything harder to delimit than a plain string, the line is left as it is.
            '\\' => return squeezed + &line[at..] + "\n",
            '`' | '\'' | '/' if !is_in_string => return squeezed + &line[at..] + "\n",
            ' ' if !is_in_string
                && (squeezed.ends_with(is_punctuation) || line[at + 1..].starts_with(is_punctuation)) =>
            {
                continue;
            }
            '"' => is_in_string = !is_in_string,
            _ => {}
        }
        squeezed.push(c);
    }
    if squeezed.ends_with([';', '{', ',']) { squeezed } else { squeezed + "\n" }
}

pub(super) fn style() -> String {
    without_comments(include_str!("../../player/player.css"), "/*")
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ")
        .replace("; ", ";")
        .replace(" { ", "{")
        .replace(";} ", "}")
}

fn without_comments(source: &str, opening: &str) -> String {
    let mut pieces = source.split(opening);
    let first = pieces.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(
            pieces
                .map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code.trim_start_matches(' '))),
        )
        .collect()
}
