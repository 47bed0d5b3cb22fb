//! An author's text as HTML. It never holds an empty line, which would end an HTML block in Markdown.

use std::fmt::{self, Display, Formatter};

use askama::filters::HtmlSafe;
use gamebook_core::text::{Block, BlockKind, Run};

use crate::pictures::Pictures;
use crate::plain::{Plain, write_lines};

/// Paragraphs, quotations and lists.
pub(crate) struct Prose<'a> {
    pub blocks: &'a [Block],
    pub pictures: &'a Pictures<'a>,
}

/// A choice's words. They stand inside a link, so their own links are left out.
pub(crate) struct Label<'a> {
    pub runs: &'a [Run],
    pub pictures: &'a Pictures<'a>,
}

impl HtmlSafe for Prose<'_> {}
impl HtmlSafe for Label<'_> {}

impl Display for Prose<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for group in self.blocks.chunk_by(|a, b| container(a.kind) == container(b.kind)) {
            let container = container(group[0].kind);
            if let Some(tag) = container {
                writeln!(f, "<{tag}>")?;
            }
            for block in group.iter().filter(|block| !block.runs.is_empty()) {
                match block.kind {
                    BlockKind::Paragraph | BlockKind::Quote => f.write_str("<p>")?,
                    BlockKind::Bullet => f.write_str("<li>")?,
                    BlockKind::Numbered(number) => write!(f, "<li value=\"{number}\">")?,
                }
                write_linked(f, &block.runs, self.pictures)?;
                f.write_str(if block.kind.is_list_item() { "</li>\n" } else { "</p>\n" })?;
            }
            if let Some(tag) = container {
                writeln!(f, "</{tag}>")?;
            }
        }
        Ok(())
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|run| write_run(f, run, self.pictures))
    }
}

fn container(kind: BlockKind) -> Option<&'static str> {
    match kind {
        BlockKind::Paragraph => None,
        BlockKind::Quote => Some("blockquote"),
        BlockKind::Bullet => Some("ul"),
        BlockKind::Numbered(_) => Some("ol"),
    }
}

pub(crate) fn write_linked(f: &mut Formatter<'_>, runs: &[Run], pictures: &Pictures) -> fmt::Result {
    for runs in runs.chunk_by(|a, b| a.link == b.link) {
        let words = Label { runs, pictures };
        match runs[0].safe_link() {
            // A referrer would tell the other site a secret page's address.
            Some(address) => write!(f, "<a href=\"{}\" rel=\"noreferrer\">{words}</a>", Plain(address))?,
            None => words.fmt(f)?,
        }
    }
    Ok(())
}

fn write_run(f: &mut Formatter<'_>, run: &Run, pictures: &Pictures) -> fmt::Result {
    if let Some(address) = run.picture.as_deref().and_then(|key| pictures.address(key)) {
        return write!(f, "<img src=\"{address}\" alt=\"{}\">", Plain(&run.text));
    }
    let styles = [(run.strong, "strong"), (run.emphasis, "em"), (run.code, "code")];
    let tags = styles.iter().filter_map(|(applies, tag)| applies.then_some(tag));
    for tag in tags.clone() {
        write!(f, "<{tag}>")?;
    }
    write_lines(f, &run.text, "<br>\n")?;
    for tag in tags.rev() {
        write!(f, "</{tag}>")?;
    }
    Ok(())
}
