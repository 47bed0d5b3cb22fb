//! HTML's tags and entities, as a browser reads them.

use std::borrow::Cow;
use std::ops::Range;

use html5gum::{DefaultEmitter, Token, Tokenizer};

pub(super) struct Tag {
    /// In lower case.
    pub(super) name: String,
    pub(super) is_end: bool,
    pub(super) range: Range<usize>,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// Whether an attribute such as `onclick` holds code.
    pub(super) fn has_code(&self) -> bool {
        self.attributes.iter().any(|(name, value)| name.starts_with("on") || value.starts_with("javascript:"))
    }
}

/// The tags of a document, without those that only stand in its scripts and comments.
pub(super) fn all(text: &str) -> impl Iterator<Item = Tag> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Tokenizer::new_with_emitter(text, emitter).flatten().filter_map(move |token| {
        let (name, is_end, span, attributes) = match token {
            Token::StartTag(tag) => {
                let attributes = tag.attributes.iter().map(|(name, value)| (string(name), string(value)));
                (string(&tag.name), false, tag.span, attributes.collect())
            }
            Token::EndTag(tag) => (string(&tag.name), true, tag.span, Vec::new()),
            _ => return None,
        };
        let range = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        Some(Tag { name, is_end, range, attributes })
    })
}

/// What the entity that starts the text stands for, and its length.
pub(super) fn entity(text: &str) -> Option<(Cow<'static, str>, usize)> {
    const LONGEST: usize = 34;
    let name_length =
        text.bytes().skip(1).take(LONGEST).position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    let entity = text.get(..name_length + 2).filter(|entity| entity.ends_with(';'))?;
    // Twine writes these five by the thousand.
    let decoded = match entity {
        "&lt;" => "<".into(),
        "&gt;" => ">".into(),
        "&amp;" => "&".into(),
        "&quot;" => "\"".into(),
        "&#39;" => "'".into(),
        _ => Tokenizer::new(entity).flatten().find_map(|token| match token {
            Token::String(text) => Some(Cow::Owned(String::from_utf8_lossy(&text).into_owned())),
            _ => None,
        })?,
    };
    Some((decoded, entity.len()))
}
