//! What the templates of the picture and the web page are given.

use std::borrow::Cow;
use std::collections::BTreeSet;

use askama::Template;
use gamebook_core::text::printable;
use gamebook_core::words::{Piece, Words};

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
    words: Words<'a>,
    heading: String,
    keys: Vec<Key>,
}

/// One entry of the legend.
struct Key {
    sign: Sign,
    words: String,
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
        notes.extend((rest > 0).then(|| graph.words().fill("map_more_findings", &[("count", &rest)])));
        let lines = keys.iter().map(|key| key.left + 36 + width(&key.words, 12));
        let lines = lines.chain(notes.iter().map(|note| width(note, 12))).chain([width(&heading, 20)]);
        let width = lines.map(|line| line + 48).fold(layout.width, i32::max);
        Self { graph, layout, heading, keys, width, top: 80 + 18 * notes.len() as i32, notes }
    }
}

impl<'a> Explorer<'a> {
    const SCRIPT: &'static str = include_str!("../templates/explorer.js");

    pub fn new(graph: &'a Graph, layout: &'a Layout) -> Self {
        Self { graph, layout, words: graph.words(), heading: heading(graph), keys: legend(graph, layout) }
    }

    fn title(&self) -> String {
        self.words.fill("map_title", &[("title", &self.heading)])
    }

    fn findings_count(&self) -> String {
        let on_pages: usize = self.graph.nodes.iter().map(|node| node.findings.len()).sum();
        self.words.fill("map_findings_count", &[("count", &(self.graph.findings.len() + on_pages))])
    }

    /// A phrase with the name of each variable where the script is to put its number.
    fn for_script(&self, id: &str) -> Vec<Piece<'a, &'static str>> {
        self.words.phrase(id).pieces(&[("count", "count"), ("position", "position")], |_| String::new())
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
    let title = shortened(graph.book.display_title(), 80);
    match &graph.centre {
        Some(page) => graph.words().fill("map_around", &[("title", &title), ("page", &shortened(page, 28))]),
        None => title,
    }
}

/// Explains only what the map shows.
fn legend(graph: &Graph, layout: &Layout) -> Vec<Key> {
    let cards = || layout.boxes.iter().map(|placed| &placed.card);
    let mut signs = Vec::new();
    for look in cards().map(|card| card.look).collect::<BTreeSet<_>>() {
        let id = match look {
            Look::Page | Look::Anywhere => continue,
            Look::Start => "map_key_start",
            Look::End => "map_key_end",
            Look::Lose => "map_key_lose",
            Look::Win => "map_key_win",
            Look::Unreachable => "map_key_unreachable",
            Look::Missing => "map_key_missing",
        };
        signs.push((Sign::Box(look), id));
    }
    let alarms: BTreeSet<_> = cards().filter_map(|card| card.alarm).collect();
    for alarm in alarms {
        signs.push((Sign::Alarm(alarm), if alarm == "error" { "map_key_error" } else { "map_key_warning" }));
    }
    signs.push((Sign::Arrow(""), "map_key_choice"));
    if graph.edges.iter().any(|edge| edge.is_forced) {
        signs.push((Sign::Arrow("forced"), "map_key_forced"));
    }
    if cards().any(|card| card.shade.is_some()) {
        signs.push((Sign::Shade, "map_key_shade"));
    }
    let mut right = 0;
    let key = |(sign, id)| {
        let (left, words) = (right, graph.words().get(id).to_owned());
        right += 52 + width(&words, 12);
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
