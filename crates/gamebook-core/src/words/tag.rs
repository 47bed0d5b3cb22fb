//! Language tags, such as `pt-BR`.

/// `rtl` or `ltr`, by the language's script.
pub fn direction(language: &str) -> &'static str {
    const RIGHT_TO_LEFT: [&str; 12] =
        ["ar", "arab", "ckb", "dv", "fa", "he", "hebr", "ps", "sd", "ug", "ur", "yi"];
    let tag = language.to_ascii_lowercase();
    let mut parts = tag.split('-');
    let language = parts.next().unwrap_or_default();
    let script = parts.next().filter(|part| part.len() == 4);
    if RIGHT_TO_LEFT.contains(&script.unwrap_or(language)) { "rtl" } else { "ltr" }
}

/// The text as a language tag such as `pt-BR`, if it has the shape of one.
pub fn language_tag(text: &str) -> Option<String> {
    let tag = text.replace('_', "-");
    let mut parts = tag.split('-');
    let is_language =
        |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_subtag =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (parts.next().is_some_and(is_language) && parts.all(is_subtag)).then_some(tag)
}

/// The tag and then each broader one: `zh-Hant-TW`, `zh-Hant`, `zh`.
pub(crate) fn broadening(tag: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(tag), |tag| tag.rsplit_once(['-', '_']).map(|(broader, _)| broader))
}

pub(super) fn is_same(a: &str, b: &str) -> bool {
    let folded = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(folded).eq(b.bytes().map(folded))
}
