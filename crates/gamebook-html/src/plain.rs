//! An author's words, with no styles, escaped for HTML and XML.

use std::fmt::{self, Display, Formatter};

use askama::filters::{Escaper, Html, HtmlSafe};
use gamebook_core::text::printable;

/// Text on one line, fit for an element or an attribute.
pub(crate) struct Plain<'a>(pub &'a str);

impl HtmlSafe for Plain<'_> {}

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_lines(f, self.0, " ")
    }
}

pub(crate) fn write_lines(f: &mut Formatter<'_>, text: &str, line_break: &str) -> fmt::Result {
    for (index, line) in printable(text).split('\n').enumerate() {
        if index > 0 {
            f.write_str(line_break)?;
        }
        Html.write_escaped_str(&mut *f, line)?;
    }
    Ok(())
}
