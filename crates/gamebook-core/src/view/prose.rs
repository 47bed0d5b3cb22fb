//! Styled text, and the pictures in it.

use crate::{Book, script, text};

/// The shape of a block of prose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockKind {
    /// A plain paragraph. Show any kind that you don't know as one.
    Paragraph,
    /// A quotation.
    Quote,
    /// An item of a list with bullets.
    Bullet,
    /// The item of a numbered list that has this number.
    Numbered(u32),
}

impl BlockKind {
    pub(super) fn of(kind: text::BlockKind) -> Self {
        match kind {
            text::BlockKind::Paragraph => Self::Paragraph,
            text::BlockKind::Quote => Self::Quote,
            text::BlockKind::Bullet => Self::Bullet,
            text::BlockKind::Numbered(number) => Self::Numbered(number),
        }
    }
}

/// A stretch of text in one style, or a picture.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a>(&'a text::Run);

impl<'a> Run<'a> {
    pub(super) fn all(runs: &'a [text::Run]) -> Vec<Self> {
        runs.iter().map(Self).collect()
    }

    /// The words, or the picture's description. A `\n` is a line break.
    pub fn text(&self) -> &'a str {
        &self.0.text
    }

    /// Whether it is stressed, as by italics.
    pub fn is_emphasis(&self) -> bool {
        self.0.emphasis
    }

    /// Whether it is strong, as by bold type.
    pub fn is_strong(&self) -> bool {
        self.0.strong
    }

    /// Whether it is set as code.
    pub fn is_code(&self) -> bool {
        self.0.code
    }

    /// The address that it links to, which is always `http:`, `https:` or `mailto:`.
    pub fn link(&self) -> Option<&'a str> {
        self.0.safe_link()
    }

    /// If it is a picture, the path to give [`Book::picture`].
    pub fn picture(&self) -> Option<&'a str> {
        self.0.picture.as_deref()
    }
}

/// A picture's file, as it was read with the book.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a>(&'a script::Picture);

impl<'a> Picture<'a> {
    /// Such as `image/png`, as told by the bytes. An SVG may hold scripts, so show it only as an image.
    pub fn media_type(&self) -> &'a str {
        self.0.media_type
    }

    /// The whole file.
    pub fn bytes(&self) -> &'a [u8] {
        &self.0.bytes
    }
}

impl Book {
    /// The picture at a path that [`Run::picture`] gave, if the book holds it.
    pub fn picture(&self, path: &str) -> Option<Picture<'_>> {
        self.header().pictures.get(path).map(Picture)
    }

    /// The cover picture, if the book has one.
    pub fn cover(&self) -> Option<Picture<'_>> {
        self.picture(self.header().cover.as_deref()?)
    }
}
