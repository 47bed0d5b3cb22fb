//! What the templates of the picture and the web page are given.

use std::borrow::Cow;
use std::collections::BTreeSet;

use askama::Template;
use gamebook_core::text::printable;

use crate::card::Look;
use crate::graph::{Graph, Kind};
use crate::layout::{Arrow, LABEL_LINE, Layout};
use crate::lettering::{shortened, width};
use crate::passage::Part;

#[derive(Template)]
#[template(path = "picture.svg")]
pub(crate) struct Picture<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    heading: String,
    keys: Vec<Key>,
    /// The findings that no box can show.
    notes: Vec<String>,
    width: i32,
    /// Where the drawing starts, under the heading, the legend and the notes.
    top: i32,
}

#[derive(Template)]
#[template(path = "explorer.html")]
pub(crate) struct Explorer<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    heading: String,
    keys: Vec<Key>,
}

/// One entry of the legend.
struct Key {
    sign: Sign,
    words: &'static str,
    left: i32,
}

enum Sign {
    Box(Look),
    Alarm(&'static str),
    Arrow(&'static str),
    Shade,
}

impl<'a> Picture<'a> {
    pub fn new(graph: &'a Graph, layout: &'a Layout) -> Self {
        let (heading, keys) = (heading(graph), legend(graph, layout));
        let notes = graph.findings.iter().map(|finding| shortened(&finding.to_string(), 110));
        let mut notes: Vec<_> = notes.take(5).collect();
        let rest = graph.findings.len() - notes.len();
        notes.extend((rest > 0).then(|| format!("and {rest} more")));
        let lines = keys.iter().map(|key| key.left + 36 + width(key.words, 12));
        let lines = lines.chain(notes.iter().map(|note| width(note, 12))).chain([width(&heading, 20)]);
        let width = lines.map(|line| line + 48).fold(layout.width, i32::max);
        Self { graph, layout, heading, keys, width, top: 80 + 18 * notes.len() as i32, notes }
    }
}

impl<'a> Explorer<'a> {
    const SCRIPT: &'static str = include_str!("../templates/explorer.js");

    pub fn new(graph: &'a Graph, layout: &'a Layout) -> Self {
        Self { graph, layout, heading: heading(graph), keys: legend(graph, layout) }
    }
}

impl Arrow {
    /// Each line of a label with its baseline.
    fn lines<'a>(&self, label: &'a [String]) -> impl Iterator<Item = (&'a String, i32)> {
        let top = self.label_centre.y - self.label_size.y / 2;
        label.iter().zip((1..).map(move |line| top + line * LABEL_LINE - 1))
    }
}

fn heading(graph: &Graph) -> String {
    let around = graph.centre.as_ref().map(|page| format!(", around {}", shortened(page, 28)));
    shortened(&graph.title, 80) + &around.unwrap_or_default()
}

/// Explains only what the map shows.
fn legend(graph: &Graph, layout: &Layout) -> Vec<Key> {
    let cards = || layout.boxes.iter().map(|placed| &placed.card);
    let mut signs = Vec::new();
    for look in cards().map(|card| card.look).collect::<BTreeSet<_>>() {
        match look {
            Look::Page | Look::Anywhere => {}
            Look::End => signs.push((Sign::Box(look), "ending")),
            Look::Lose => signs.push((Sign::Box(look), "loss")),
            _ => signs.push((Sign::Box(look), look.class())),
        }
    }
    let alarms: BTreeSet<_> = cards().filter_map(|card| card.alarm).collect();
    signs.extend(alarms.into_iter().map(|alarm| (Sign::Alarm(alarm), alarm)));
    signs.push((Sign::Arrow(""), "choice"));
    if graph.edges.iter().any(|edge| edge.is_forced) {
        signs.push((Sign::Arrow("forced"), "fight, goto or when"));
    }
    if cards().any(|card| card.shade.is_some()) {
        signs.push((Sign::Shade, "share of random readers who get there"));
    }
    let mut right = 0;
    let key = |(sign, words)| {
        let left = right;
        right += 52 + width(words, 12);
        Key { sign, words, left }
    };
    signs.into_iter().map(key).collect()
}

/// Control characters are not allowed in XML, even escaped.
fn shown(text: &str) -> Cow<'_, str> {
    printable(text)
}

/// A page's id as a script gets it back exactly: each code point in hexadecimal.
fn encoded(id: &str) -> String {
    id.chars().map(|c| format!("{:x}", u32::from(c))).collect::<Vec<_>>().join("-")
}
