//! What a page's box says, and how large it is. Whatever a colour tells, a word tells too.

use gamebook_core::words::Words;
use gamebook_core::{Diagnostic, Outcome};

use crate::graph::{Kind, Node};
use crate::lettering::{shortened, width};

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub rows: Vec<Row>,
    pub look: Look,
    pub is_start: bool,
    /// The class of its worst finding, if it has any.
    pub alarm: Option<&'static str>,
    /// The percentage of readers who reach it.
    pub shade: Option<i32>,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub class: &'static str,
    pub text: String,
    pub baseline: i32,
}

/// In the legend's order. Of several that fit a page, its box takes the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Page,
    Start,
    End,
    Lose,
    Win,
    Unreachable,
    Missing,
    Anywhere,
}

impl Card {
    pub fn new(node: &Node, words: Words) -> Self {
        let looks = looks(node);
        let mut marks: Vec<_> =
            looks.iter().flat_map(|look| look.mark()).map(|id| words.get(id).to_owned()).collect();
        marks.extend(node.reach.map(percent));
        marks.extend((node.beyond > 0).then(|| words.fill("map_more_pages", &[("count", &node.beyond)])));
        let codes = node.findings.iter().map(|finding| finding.code().as_str());
        let codes: std::collections::BTreeSet<_> = codes.filter(|&code| code != "unreachable").collect();
        let texts = [
            ("id", 13, shortened(&node.id, 28)),
            ("caption", 11, shortened(node.caption(), 26)),
            ("marks", 10, marks.join(" · ")),
            ("codes", 10, shortened(&Vec::from_iter(codes).join(", "), 32)),
        ];
        let (mut rows, mut widest, mut baseline) = (Vec::new(), 30, 4);
        for (class, size, text) in texts.into_iter().filter(|(.., text)| !text.is_empty()) {
            widest = widest.max(width(&text, size));
            baseline += size + 3;
            rows.push(Row { class, text, baseline });
        }
        let look = looks.into_iter().max().unwrap_or(Look::Page);
        let is_broken = node.findings.iter().any(Diagnostic::is_error);
        Self {
            rows,
            look,
            is_start: node.is_start,
            alarm: (!node.findings.is_empty()).then_some(if is_broken { "error" } else { "warning" }),
            shade: node.reach.map(|share| (share * 100.0).round() as i32),
            width: widest + if matches!(look, Look::Win | Look::Lose | Look::End) { 36 } else { 22 },
            height: baseline.max(20) + 10,
        }
    }

    pub fn outline(&self) -> String {
        self.look.outline(self.width, self.height)
    }
}

impl Look {
    pub fn class(self) -> &'static str {
        match self {
            Self::Page => "page",
            Self::Start => "start",
            Self::End => "end",
            Self::Lose => "lose",
            Self::Win => "win",
            Self::Unreachable => "unreachable",
            Self::Missing => "missing",
            Self::Anywhere => "anywhere",
        }
    }

    /// The id of the phrase that marks a box of this look.
    fn mark(self) -> Option<&'static str> {
        match self {
            Self::Page | Self::Anywhere => None,
            Self::Start => Some("map_start"),
            Self::End => Some("map_end"),
            Self::Lose => Some("map_lose"),
            Self::Win => Some("map_win"),
            Self::Unreachable => Some("map_unreachable"),
            Self::Missing => Some("map_missing"),
        }
    }

    /// The path of a box of this look, from its top left corner.
    pub fn outline(self, width: i32, height: i32) -> String {
        let (radius, sweep) = match self {
            Self::Win => (height / 2, 1),
            Self::End => (9, 0),
            Self::Lose => {
                let (middle, right) = (height / 2, width - 11);
                return format!("M11 0H{right}L{width} {middle}L{right} {height}H11L0 {middle}Z");
            }
            _ => (4, 1),
        };
        let (right, bottom, arc) =
            (width - radius, height - radius, format!("A{radius} {radius} 0 0 {sweep}"));
        format!(
            "M{radius} 0H{right}{arc} {width} {radius}V{bottom}{arc} {right} {height}\
             H{radius}{arc} 0 {bottom}V{radius}{arc} {radius} 0Z"
        )
    }
}

fn looks(node: &Node) -> Vec<Look> {
    let ending = |outcome: &Outcome| match outcome {
        Outcome::Win => Look::Win,
        Outcome::Lose => Look::Lose,
        Outcome::End => Look::End,
    };
    match node.kind {
        Kind::Missing => vec![Look::Missing],
        Kind::Anywhere => vec![Look::Anywhere],
        Kind::Page => (node.is_start.then_some(Look::Start).into_iter())
            .chain(node.outcomes.iter().map(ending))
            .chain(node.is_unreachable.then_some(Look::Unreachable))
            .collect(),
    }
}

/// Rounding never turns some into none, nor most into all.
fn percent(share: f64) -> String {
    match share * 100.0 {
        few if few > 0.0 && few < 1.0 => "<1%".to_owned(),
        most if most > 99.0 && most < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}
