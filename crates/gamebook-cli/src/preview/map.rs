//! The preview's map: the whole book, or as much as can be drawn around one page.

use gamebook_core::{Book, Diagnostic};
use gamebook_html::{Map, MapError, MapOptions};

/// A part is drawn again as the reader moves, so it is kept small enough to be quick.
const BOXES_IN_A_PART: [usize; 3] = [120, 30, 8];

/// With no such page as `near`, a part is drawn around the start.
pub(super) fn draw(book: &Book, findings: &[Diagnostic], near: Option<&str>) -> Result<String, MapError> {
    let options = MapOptions::default().findings(findings.iter().cloned());
    let mut map = Map::new(book, &options);
    if let Some(centre) = near.and_then(|page| book.page(page)).or(book.start()) {
        for boxes in BOXES_IN_A_PART {
            if let Err(MapError::TooLarge { .. }) = map {
                map = Map::new(book, &options.clone().nearest(centre.id(), boxes));
            }
        }
    }
    map.map(|map| map.html())
}
