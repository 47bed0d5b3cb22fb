//! The results of checking a class's books: as a table, as a spreadsheet, and as a page for each pupil.

mod checked;
pub(crate) mod feedback;
pub(crate) mod spreadsheet;
pub(crate) mod table;

pub(crate) use checked::Checked;
