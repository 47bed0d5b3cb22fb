//! A key for each state, made of the author's names alone, so that an unrelated edit moves no page.

use gamebook_analysis::unroll::{Node, State};
use gamebook_core::compiled::{PageId, Slot};
use gamebook_core::ids::enumerated;
use gamebook_core::{Book, choice_names};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::names::{STATE_MARK, md5_hex};

/// The id for a page that is written once. Otherwise the id, then a hash of the state.
pub(super) fn keys(book: &Book, nodes: &[Node]) -> Vec<String> {
    let mut copies = vec![0_usize; book.len()];
    for node in nodes {
        if let State::Arrival { page, .. } = *node.state {
            copies[page] += 1;
        }
    }
    let (names, id) = (slot_names(book), |page: &PageId| book.pages()[*page].id());
    let mut keys: Vec<_> = nodes
        .iter()
        .map(|node| match &*node.state {
            State::Arrival { page, .. } if copies[*page] == 1 => id(page).to_owned(),
            State::Arrival { page, moved } => format!("{}{STATE_MARK}{}", id(page), hash(moved, &names)),
            State::Unwritten(target) => target.clone(),
            State::Miscalculated(page) => format!("{}{STATE_MARK}fault", id(page)),
        })
        .collect();
    // A book made in code can have any id, even one that is spelt like a state's key.
    let mut taken = FxHashSet::default();
    for key in &mut keys {
        while !taken.insert(key.clone()) {
            key.push(STATE_MARK);
        }
    }
    keys
}

fn hash(moved: &[(Slot, i32)], names: &FxHashMap<Slot, String>) -> String {
    let line = |(slot, value): &(Slot, i32)| match names.get(slot) {
        Some(name) => format!("{name}={value}\n"),
        None => format!("#{}={value}\n", slot.index()),
    };
    let mut lines: Vec<_> = moved.iter().map(line).collect();
    lines.sort_unstable();
    md5_hex(lines.concat().as_bytes())
}

/// The slots that can carry a change from one page to the next.
fn slot_names(book: &Book) -> FxHashMap<Slot, String> {
    let program = book.program();
    let mut names: FxHashMap<_, _> = enumerated(&book.header().variables)
        .map(|(slot, variable)| (slot, variable.name.text.clone()))
        .collect();
    for (page, (index, code)) in book.pages().iter().zip(program.pages.iter_enumerated()) {
        names.extend(code.visited.map(|mark| (mark, format!("visited({})", page.id()))));
        names.extend(choice_names(book, index).filter_map(|(choice, name)| {
            let mark = program.choices[choice].once?;
            Some((mark, format!("once{}", serde_json::json!(name))))
        }));
    }
    names
}
