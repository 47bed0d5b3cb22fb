//! An author's SVG as a file that is safe to open by itself.
//!
//! Opened as a document, an SVG runs its scripts as part of the site. Shown as an image, it runs none and
//! loads nothing, so the published file is a frame that shows it as an image. Cleaning it instead would
//! lose the labels that draw.io and Mermaid write as HTML.

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html5gum::{Token, Tokenizer};

use crate::plain::Plain;

#[derive(Template)]
#[template(path = "frame.svg")]
struct Frame {
    width: Option<String>,
    height: Option<String>,
    /// The width and height of the view box.
    proportions: Option<[f32; 2]>,
    address: String,
}

/// An SVG of the same size that shows this one.
pub(crate) fn framed(svg: &[u8]) -> String {
    // A forgiving reader, since a damaged picture is no reason to stop an export.
    let root = Tokenizer::new(svg).flatten().find_map(|token| match token {
        Token::StartTag(tag) => Some(tag),
        _ => None,
    });
    let attribute = |name: &str| {
        let value = root.as_ref()?.attributes.get(name.as_bytes())?;
        Some(String::from_utf8_lossy(value).trim().to_owned())
    };
    let length = |name| {
        attribute(name).filter(|length| !matches!(length.as_str(), "" | "auto") && !length.ends_with('%'))
    };
    let (width, height) = (length("width"), length("height"));
    // With both lengths the shape is settled, and a view box of another shape would shrink the picture.
    let view_box = attribute("viewbox").filter(|_| width.is_none() || height.is_none());
    Frame {
        width,
        height,
        proportions: view_box.as_deref().and_then(proportions),
        address: data_address(svg),
    }
    .to_string()
}

/// The SVG as an address, which needs no escaping.
pub(crate) fn data_address(svg: &[u8]) -> String {
    format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg))
}

fn proportions(view_box: &str) -> Option<[f32; 2]> {
    let view_box = view_box.replace(',', " ");
    let mut sides = view_box.split_whitespace().skip(2).map(|side| side.parse().ok());
    Some([sides.next()??, sides.next()??])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_takes_the_pictures_size_and_nothing_else() {
        for (svg, size) in [
            (
                r#"<svg width="8cm" height="3cm" viewBox="0 0 1 1" onload="x()"/>"#,
                r#" width="8cm" height="3cm""#,
            ),
            (
                r#"<?xml version="1.0"?><!-- <a> --><svg width="100%" viewBox="-5,-5 40,30.5"/>"#,
                r#" viewBox="0 0 40 30.5""#,
            ),
            (r#"<svg width='1" onload="x()'/>"#, r#" width="1&#34; onload=&#34;x()""#),
            ("<svg", ""),
        ] {
            let frame = framed(svg.as_bytes());
            assert!(frame.lines().next().unwrap().ends_with(&format!(r#"version="1.1"{size}>"#)), "{frame}");
        }
    }
}
