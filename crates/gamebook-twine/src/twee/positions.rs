//! Where each passage lies in Twine's editor: in rows, by how far it is from the start.

use rustc_hash::{FxHashMap, FxHashSet};

use super::passage::Passage;

/// A passage's tile is 100 wide and high.
const MARGIN: usize = 100;
const SPACING: usize = 150;
const WIDEST_ROW: usize = 16;

/// For the special passages, which have the top row, and then for each of the others.
pub(super) fn of(specials: usize, passages: &[Passage], start: &str) -> Vec<(usize, usize)> {
    let mut levels = vec![(0..specials).collect::<Vec<_>>()];
    let mut unplaced: FxHashMap<&str, usize> =
        passages.iter().enumerate().map(|(index, passage)| (passage.name.as_str(), index)).collect();
    let mut level: Vec<usize> = unplaced.remove(start).into_iter().collect();
    while !level.is_empty() {
        levels.push(level.iter().map(|index| specials + index).collect());
        let next = level.iter().flat_map(|&index| &passages[index].leads_to);
        level = next.filter_map(|name| unplaced.remove(name.as_str())).collect();
    }
    let unreachable: FxHashSet<usize> = unplaced.into_values().collect();
    levels.push(
        (0..passages.len())
            .filter(|index| unreachable.contains(index))
            .map(|index| specials + index)
            .collect(),
    );

    let rows = || levels.iter().flat_map(|level| level.chunks(WIDEST_ROW));
    let width = rows().map(<[usize]>::len).max().unwrap_or_default();
    let mut positions = vec![(0, 0); specials + passages.len()];
    for (down, row) in rows().enumerate() {
        let left = MARGIN + (width - row.len()) * SPACING / 2;
        for (across, &index) in row.iter().enumerate() {
            positions[index] = (left + across * SPACING, MARGIN + down * SPACING);
        }
    }
    positions
}
