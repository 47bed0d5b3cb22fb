//! Fills a draft with a story that `gamebook-twine` imports.

use gamebook_core::script::Picture;
use gamebook_core::source::{File, Span};
use gamebook_core::{Book, Code};
use gamebook_twine::{Imported, Pictures, Problem};

use crate::draft::Draft;
use crate::folder::{Folder, resolve};
use crate::picture::media_type;

const LINES_LISTED: usize = 30;

pub(crate) fn read_twee(files: &[File], folder: &dyn Folder, draft: &mut Draft) {
    draft.foresee_pages(files.iter().flat_map(gamebook_twine::pages_in_twee));
    if !draft.is_over_limit {
        fill(draft, gamebook_twine::read_twee(files, &PicturesIn(folder)));
    }
}

pub(crate) fn read_html(file: &File, title: Option<&str>, folder: &dyn Folder, draft: &mut Draft) {
    draft.foresee_pages(gamebook_twine::pages_in_html(file));
    if !draft.is_over_limit {
        fill(draft, gamebook_twine::read_html(file, title, &PicturesIn(folder)));
    }
}

struct PicturesIn<'a>(&'a dyn Folder);

impl Pictures for PicturesIn<'_> {
    fn path(&self, address: &str) -> Option<String> {
        resolve("", address)
    }

    fn load(&self, path: &str) -> Option<Picture> {
        let bytes = self.0.read(path).ok()?;
        Some(Picture { media_type: media_type(&bytes).ok()?, bytes: bytes.into() })
    }
}

fn fill(draft: &mut Draft, imported: Imported) {
    let Imported { title, author, start, variables, comments, pictures, doubts, pages, problems } = imported;
    let header = draft.book.header_mut();
    (header.title, header.author, header.start) = (title, author, start);
    (header.variables, header.comments, header.doubts) = (variables, comments, doubts);
    for page in pages {
        draft.add_page(page);
        if draft.is_over_limit {
            return;
        }
    }
    for problem in problems {
        report(draft, problem);
    }
    for (path, picture) in pictures {
        if draft.admit(picture.bytes.len(), &path) {
            draft.book.header_mut().pictures.insert(path, picture);
        }
    }
}

fn report(draft: &mut Draft, Problem { code, span, message, mut help, page, also_at }: Problem) {
    if !also_at.is_empty() {
        help += &other_lines(std::iter::once(span).chain(also_at), &draft.book);
    }
    match code {
        Code::Limit => draft.refuse(span, message, help),
        Code::Syntax => draft.skip(span, message, help),
        _ => {
            let warning = draft.book.diagnostic(code, span, message).with_help(help);
            draft.push(match page {
                Some(page) => warning.on_page(page),
                None => warning,
            });
        }
    }
}

/// Lists the lines of these spans, all but that of the first.
fn other_lines(spans: impl Iterator<Item = Span>, book: &Book) -> String {
    let has_one_file = book.header().sources.len() == 1;
    let mut lines: Vec<String> = spans
        .filter_map(|span| book.place(span))
        .map(|place| {
            if has_one_file { place.line().to_string() } else { format!("{}:{}", place.file(), place.line()) }
        })
        .collect();
    lines.dedup();
    match lines.get(1..).unwrap_or_default() {
        [] => String::new(),
        [line] => format!("; also on line {line}"),
        others if others.len() <= LINES_LISTED => format!("; also on lines {}", others.join(", ")),
        others => format!(
            "; also on lines {} and {} more",
            others[..LINES_LISTED].join(", "),
            others.len() - LINES_LISTED
        ),
    }
}
