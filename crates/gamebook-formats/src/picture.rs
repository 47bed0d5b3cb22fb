//! Tells what kind of picture some bytes are.

/// The media type, or else what is wrong and how to mend it.
///
/// An SVG may hold a script. Every output shows it only as an image, and an image runs none.
pub(crate) fn media_type(bytes: &[u8]) -> Result<&'static str, (&'static str, &'static str)> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Ok("image/png"),
        [0xFF, 0xD8, 0xFF, ..] => Ok("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Ok("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Ok("image/webp"),
        _ if std::str::from_utf8(bytes).is_ok_and(is_svg) => Ok("image/svg+xml"),
        _ => Err(("is not a picture that every output can show", "save it as PNG, JPEG, GIF, WebP or SVG")),
    }
}

fn is_svg(text: &str) -> bool {
    text.trim_start_matches('\u{FEFF}').trim_start().starts_with('<')
        && text.to_ascii_lowercase().contains("<svg")
}

#[cfg(test)]
mod tests {
    use super::media_type;

    #[test]
    fn an_svg_is_a_picture_whatever_it_holds() {
        for svg in [
            r#"<?xml version="1.0"?><svg version="1.1"><polygon points="0"/></svg>"#,
            "<svg><text>Take once = never</text></svg>",
            "<svg><foreignObject><p>Crypt</p></foreignObject></svg>",
            "<svg onload='1'><script>1</script></svg>",
        ] {
            assert_eq!(media_type(svg.as_bytes()), Ok("image/svg+xml"));
        }
        assert!(media_type(b"secret notes").is_err());
    }
}
