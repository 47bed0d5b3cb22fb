//! What a passage says and does, in the same terms for every story format.

use gamebook_core::text::BlockKind;

use super::omissions::Omitted;
use super::term::{Assignment, Term};

pub(super) type Nodes<'a> = Vec<Node<'a>>;

pub(super) struct Node<'a> {
    pub(super) kind: Kind<'a>,
    /// As written. For a macro with a body, only its opening.
    pub(super) source: &'a str,
}

pub(super) enum Kind<'a> {
    Text(String),
    LineEnd,
    ParagraphEnd,
    /// The rest of the line is a list item or a quotation.
    Block(BlockKind),
    /// The rest of the line is a heading.
    Heading,
    Open(Style),
    Close(Style),
    Picture {
        address: String,
        description: String,
    },
    Comment,
    /// With no target, the body may jump, or only show more of the passage.
    Link {
        label: Nodes<'a>,
        target: Option<Term>,
        body: Nodes<'a>,
    },
    Print(Term),
    Set(Assignment),
    If(Vec<Arm<'a>>),
    /// Harlowe's `$name[…]`, which is a condition or a style by what the variable holds.
    Attached(String, Nodes<'a>),
    Goto(Term),
    Include(Term),
    Widget(String, Nodes<'a>),
    /// A macro that is none of the format's own, so perhaps a widget.
    Call(String),
    /// Runs, and shows no words.
    Silent(Nodes<'a>),
    /// Runs once, after a while.
    Delayed(Nodes<'a>),
    /// Runs again and again.
    Repeated(Nodes<'a>),
    /// May run or not, for reasons that a book can't hold.
    Perhaps(Nodes<'a>),
    Omitted(Omitted),
    /// Likely not what its author meant: the message and the help.
    Slip(String, String),
}

pub(super) struct Arm<'a> {
    /// None for `else`.
    pub(super) condition: Option<Term>,
    pub(super) body: Nodes<'a>,
    pub(super) source: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Emphasis,
    Strong,
    Code,
}

impl<'a> Kind<'a> {
    pub(super) fn at(self, source: &'a str) -> Node<'a> {
        Node { kind: self, source }
    }

    /// A link whose label is the value of a term.
    pub(super) fn link(label: Term, target: Option<Term>, body: Nodes<'a>, source: &'a str) -> Self {
        Self::Link { label: vec![Self::Print(label).at(source)], target, body }
    }
}

impl<'a> Node<'a> {
    pub(super) fn is_blank(&self) -> bool {
        match &self.kind {
            Kind::Text(text) => text.trim_matches(' ').is_empty(),
            kind => matches!(kind, Kind::LineEnd | Kind::ParagraphEnd),
        }
    }
}

/// Every node, those inside others too, in the order written.
pub(super) fn walk<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n Node<'a>> {
    let mut waiting = vec![nodes.iter()];
    std::iter::from_fn(move || {
        let node = loop {
            match waiting.last_mut()?.next() {
                Some(node) => break node,
                None => _ = waiting.pop(),
            }
        };
        match &node.kind {
            Kind::Link { label, body, .. } => waiting.extend([body.iter(), label.iter()]),
            Kind::If(arms) => waiting.extend(arms.iter().rev().map(|arm| arm.body.iter())),
            Kind::Attached(_, body)
            | Kind::Widget(_, body)
            | Kind::Silent(body)
            | Kind::Delayed(body)
            | Kind::Repeated(body)
            | Kind::Perhaps(body) => waiting.push(body.iter()),
            _ => {}
        }
        Some(node)
    })
}

/// Whether running these nodes may leave the passage, with no further click.
pub(super) fn may_jump(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Kind::Goto(_) => true,
        Kind::If(arms) => arms.iter().any(|arm| may_jump(&arm.body)),
        Kind::Attached(_, body) | Kind::Silent(body) | Kind::Perhaps(body) => may_jump(body),
        _ => false,
    })
}
