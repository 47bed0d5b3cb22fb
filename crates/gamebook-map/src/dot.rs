//! The map in Graphviz's DOT language. Nodes are numbered, so an author's text is only ever a label.

use std::fmt::{self, Display, Formatter};

use crate::card::{Card, Look};
use crate::graph::Graph;
use crate::lettering::shortened;

pub(crate) struct Dot<'a>(pub &'a Graph);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph story {{")?;
        writeln!(
            f,
            "  graph [label={}, labelloc=t, fontname=Helvetica];",
            quoted([&self.0.book.display_title().to_owned()])
        )?;
        writeln!(f, "  node [shape=box, style=filled, fillcolor=white, fontname=Helvetica, fontsize=11];")?;
        writeln!(f, "  edge [fontname=Helvetica, fontsize=9];")?;
        for (index, node) in self.0.nodes.iter().enumerate() {
            let card = Card::new(node, self.0.words());
            // Graphviz sizes its own boxes, so the id is not cut to fit one of ours.
            let rest = card.rows.iter().filter(|row| row.class != "id").map(|row| &row.text);
            write!(
                f,
                "  n{index} [label={}{}",
                quoted([&node.id].into_iter().chain(rest)),
                shape(card.look)
            )?;
            match card.shade {
                Some(shade) => write!(f, ", fillcolor=\"0.11 {:.3} 1\"", f64::from(shade) * 0.007)?,
                None => f.write_str(fill(card.look))?,
            }
            writeln!(f, "{}];", if card.alarm.is_some() { ", color=firebrick, penwidth=3" } else { "" })?;
        }
        for edge in &self.0.edges {
            let label = (!edge.label.is_empty()).then(|| format!("label={}", quoted(&edge.label)));
            let style = edge.is_forced.then(|| "style=dashed".to_owned());
            write!(f, "  n{} -> n{}", edge.from, edge.to)?;
            match Vec::from_iter(label.into_iter().chain(style)).join(", ").as_str() {
                "" => writeln!(f, ";")?,
                attributes => writeln!(f, " [{attributes}];")?,
            }
        }
        writeln!(f, "}}")
    }
}

fn shape(look: Look) -> &'static str {
    match look {
        Look::Page => "",
        Look::Start => ", penwidth=3",
        Look::End => ", shape=octagon",
        Look::Lose => ", shape=hexagon",
        Look::Win => ", shape=ellipse, peripheries=2",
        Look::Unreachable => ", style=\"filled,dotted\"",
        Look::Missing => ", style=\"filled,dashed\", color=firebrick",
        Look::Anywhere => ", shape=plaintext",
    }
}

fn fill(look: Look) -> &'static str {
    match look {
        Look::Start => ", fillcolor=lightskyblue1",
        Look::Lose => ", fillcolor=mistyrose",
        Look::Win => ", fillcolor=palegreen",
        Look::End | Look::Unreachable => ", fillcolor=gray92",
        Look::Page | Look::Missing | Look::Anywhere => "",
    }
}

/// A label of these lines. Graphviz reads backslash escapes and HTML entities inside one.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let escape =
        |line: &String| shortened(line, 200).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
}
