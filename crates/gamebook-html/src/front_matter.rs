//! The YAML at the head of a Jekyll page.

use yaml_rust2::parser::{Event, Parser};

use crate::addresses::Site;
use crate::error::ExportError;

/// The user's own lines, which every page repeats.
///
/// We add no `title`: themes print it unescaped, and list every page that has one in their menu.
pub(crate) struct FrontMatter {
    lines: String,
    keys: Vec<String>,
}

impl FrontMatter {
    pub fn read(text: &str) -> Result<Self, ExportError> {
        let text = text.trim_start_matches('\u{FEFF}');
        // The lines are kept as typed, since Jekyll's older YAML would read some rewritten values differently.
        let lines =
            text.lines().filter(|line| !is_document_marker(line)).flat_map(|line| [line, "\n"]).collect();
        Ok(Self { lines, keys: top_keys(text)? })
    }

    pub fn for_page(&self, site: &Site, permalink: &str) -> String {
        let lacks = |key: &str| !self.keys.iter().any(|known| known == key);
        let language = site.edition.language;
        let mut yaml = format!("permalink: {permalink}\n");
        if lacks("lang") && language.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
            // Unquoted, Norwegian's `no` would be read as false.
            yaml += &format!("lang: \"{language}\"\n");
        }
        if lacks("sitemap") && site.is_secret {
            yaml += "sitemap: false\n";
        }
        yaml + &self.lines
    }
}

/// A page has markers of its own, and another would end its front matter.
fn is_document_marker(line: &str) -> bool {
    matches!(line.split([' ', '\t']).next(), Some("---" | "..." | "%YAML"))
}

/// The keys of the text, which must be one mapping that our own `key: value` lines can be put above.
fn top_keys(text: &str) -> Result<Vec<String>, ExportError> {
    let mut parser = Parser::new_from_str(text);
    let (mut keys, mut depth, mut is_key) = (Vec::new(), 0, true);
    loop {
        let (event, place) = parser.next_token().map_err(|error| ExportError::BadFrontMatter {
            line: error.marker().line().min(text.lines().count()),
            problem: "is not valid YAML",
        })?;
        let refuse = |problem| Err(ExportError::BadFrontMatter { line: place.line(), problem });
        match (&event, depth) {
            (Event::StreamEnd, _) => return Ok(keys),
            (Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _) => {}
            (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
            // The closing `---` starts an empty document.
            (Event::Scalar(value, ..), 0) if value.is_empty() => {}
            (_, 0) if !keys.is_empty() => return refuse("comes after the closing `---`"),
            (Event::MappingStart(..), 0) => {}
            (Event::Scalar(key, ..), 1) if is_key && place.col() == 0 => {
                if key == "permalink" {
                    return refuse("sets `permalink`, which would give every page one address");
                }
                keys.push(key.clone());
                is_key = false;
            }
            (_, 0 | 1) if is_key => return refuse("is not of the form `key: value`"),
            (_, 1) => is_key = true,
            _ => {}
        }
        if matches!(event, Event::MappingStart(..) | Event::SequenceStart(..)) {
            depth += 1;
        }
    }
}
