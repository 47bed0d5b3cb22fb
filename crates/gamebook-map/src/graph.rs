//! What a map shows, before any of it has a position.

use std::collections::{BTreeSet, VecDeque};

use gamebook_core::story::{Origin, StepKind, Story};
use gamebook_core::words::Words;
use gamebook_core::{Book, Code, Diagnostic, Outcome};
use rustc_hash::FxHashMap;

use crate::error::MapError;
use crate::lettering::wrapped;
use crate::options::MapOptions;
use crate::passage::{self, Part};
use crate::ways::{self, Way};

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// Kept for its title, its language and its words.
    pub book: Book,
    /// The page that a partial map is drawn around.
    pub centre: Option<String>,
    /// The book's pages in order, then the source of its `@when`s, then its missing pages.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The findings that stand on no page of the book.
    pub findings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub kind: Kind,
    pub id: String,
    pub title: Option<String>,
    pub passage: Vec<Part>,
    pub ways: Vec<Way>,
    pub outcomes: BTreeSet<Outcome>,
    pub is_start: bool,
    pub is_unreachable: bool,
    pub findings: Vec<Diagnostic>,
    pub reach: Option<f64>,
    /// How many of its arrows join it to pages beyond a partial map.
    pub beyond: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Page,
    Missing,
    /// Stands for every page, as the source of a `@when`.
    Anywhere,
}

/// All the ways from one page to another, as one arrow.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    /// None of the ways is a choice.
    pub is_forced: bool,
    pub label: Vec<String>,
}

impl Graph {
    pub fn new(book: &Book, options: &MapOptions) -> Result<Self, MapError> {
        let story = Story::of(book);
        let mut graph = Self {
            book: book.clone(),
            centre: None,
            nodes: (0..book.len()).map(|page| Node::of_page(&story, page, options)).collect(),
            edges: Vec::new(),
            findings: Vec::new(),
        };
        if !story.watches.is_empty() {
            let ways = story.watches.iter().map(|watch| ways::of_watch(&story, watch));
            let id = book.words().get("map_any_page").to_owned();
            graph.nodes.push(Node { kind: Kind::Anywhere, id, ways: ways.collect(), ..Node::default() });
        }
        graph.link(book);
        graph.mark_reachability(book);
        for finding in &options.findings {
            match finding.page().and_then(|page| book.position(page)) {
                Some(index) => {
                    graph.nodes[index].is_unreachable |= finding.code() == Code::Unreachable;
                    graph.nodes[index].findings.push(finding.clone());
                }
                None => graph.findings.push(finding.clone()),
            }
        }
        if let Some((page, depth)) = &options.around {
            graph.keep_around(page, *depth, options.most_boxes.unwrap_or(usize::MAX))?;
        }
        Ok(graph)
    }

    pub fn words(&self) -> Words<'_> {
        self.book.words()
    }

    pub fn pages(&self) -> usize {
        self.nodes.iter().filter(|node| node.kind == Kind::Page).count()
    }

    /// Adds the edges, and a node for each missing page.
    fn link(&mut self, book: &Book) {
        let mut missing: FxHashMap<&str, usize> = FxHashMap::default();
        let mut added = Vec::new();
        for (from, node) in self.nodes.iter().enumerate() {
            let mut ways = Vec::new();
            for way in &node.ways {
                let to = book.position(&way.target).unwrap_or_else(|| {
                    *missing.entry(&way.target).or_insert_with(|| {
                        added.push(Node { kind: Kind::Missing, id: way.target.clone(), ..Node::default() });
                        self.nodes.len() + added.len() - 1
                    })
                });
                ways.push((to, way));
            }
            ways.sort_by_key(|&(to, _)| to);
            self.edges.extend(ways.chunk_by(|a, b| a.0 == b.0).map(|same| Edge {
                from,
                to: same[0].0,
                is_forced: same.iter().all(|(_, way)| way.choice.is_none()),
                label: label(same.iter().map(|(_, way)| way.rule.as_str()).collect(), book.words()),
            }));
        }
        self.nodes.extend(added);
    }

    /// Follows links alone. Pages that only the rules shut off are known from the findings.
    fn mark_reachability(&mut self, book: &Book) {
        let Some(start) = book.start().and_then(|page| book.position(page.id())) else { return };
        self.nodes[start].is_start = true;
        if book.header().damaged {
            return;
        }
        let anywhere = self.nodes.iter().position(|node| node.kind == Kind::Anywhere);
        let links = self.edges.iter().map(|edge| (edge.from, edge.to));
        let distances = distances(self.nodes.len(), links, [start].into_iter().chain(anywhere));
        for (node, distance) in self.nodes.iter_mut().zip(distances) {
            node.is_unreachable = node.kind == Kind::Page && distance.is_none();
        }
    }

    fn keep_around(&mut self, page: &str, depth: usize, most: usize) -> Result<(), MapError> {
        let centre = self.nodes.iter().position(|node| node.kind != Kind::Anywhere && node.id == page);
        let centre = centre.ok_or_else(|| MapError::NoSuchPage(page.to_owned()))?;
        let links = self.edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]);
        let mut near: Vec<(usize, usize)> =
            (distances(self.nodes.len(), links, [centre]).into_iter().zip(0..))
                .filter_map(|(distance, node)| Some((distance.filter(|&distance| distance <= depth)?, node)))
                .collect();
        near.sort_unstable();
        near.truncate(most);
        near.sort_unstable_by_key(|&(_, node)| node);
        let mut renumbered = vec![None; self.nodes.len()];
        for (number, &(_, node)) in near.iter().enumerate() {
            renumbered[node] = Some(number);
        }
        self.edges.retain_mut(|edge| match (renumbered[edge.from], renumbered[edge.to]) {
            (Some(from), Some(to)) => {
                (edge.from, edge.to) = (from, to);
                true
            }
            _ => {
                self.nodes[edge.from].beyond += 1;
                self.nodes[edge.to].beyond += 1;
                false
            }
        });
        let mut kept = renumbered.iter();
        self.nodes.retain(|_| kept.next().is_some_and(Option::is_some));
        self.centre = Some(page.to_owned());
        Ok(())
    }
}

impl Node {
    /// The title, or else the text up to the first place where it branches.
    pub fn caption(&self) -> &str {
        let opening = self.passage.iter().find_map(|part| match part {
            Part::Text(text) => Some(text),
            Part::Branch(_) | Part::EndOfBranch => None,
        });
        self.title.as_ref().or(opening).map_or("", String::as_str)
    }

    fn of_page(story: &Story, index: usize, options: &MapOptions) -> Self {
        let (page, lowered) = (&story.book.pages()[index], &story.pages[index]);
        let ways = ways::of_page(story, lowered);
        let mut outcomes = BTreeSet::new();
        for step in lowered.steps().filter(|step| step.origin == Origin::Written) {
            if let StepKind::End { outcome, .. } = step.kind {
                outcomes.insert(outcome);
            }
        }
        if outcomes.is_empty() && ways.is_empty() {
            outcomes.insert(match &options.wins[..] {
                [] => Outcome::End,
                wins if wins.iter().any(|win| win == page.id()) => Outcome::Win,
                _ => Outcome::Lose,
            });
        }
        Self {
            id: page.id().to_owned(),
            title: page.title().map(str::to_owned),
            passage: passage::of_page(story, lowered),
            ways,
            outcomes,
            reach: options.reach.get(page.id()).copied(),
            ..Self::default()
        }
    }
}

/// The lines beside an arrow whose ways have these rules.
fn label(rules: BTreeSet<&str>, words: Words) -> Vec<String> {
    const MOST_LINES: usize = 6;
    let mut lines = Vec::new();
    for rule in rules.iter().filter(|rule| !rule.is_empty()).take(MOST_LINES + 1) {
        let rule = if lines.is_empty() { rule.to_string() } else { words.fill("map_or", &[("rule", rule)]) };
        lines.extend(wrapped(&rule, 26));
    }
    if !lines.is_empty() && rules.contains("") {
        lines.extend(wrapped(words.get("map_or_always"), 26));
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1] += " …";
    }
    lines
}

/// How many links each node is from the nearest source.
fn distances(
    nodes: usize,
    links: impl Iterator<Item = (usize, usize)>,
    sources: impl IntoIterator<Item = usize>,
) -> Vec<Option<usize>> {
    let mut next = vec![Vec::new(); nodes];
    for (from, to) in links {
        next[from].push(to);
    }
    let mut distances = vec![None; nodes];
    let mut waiting: VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
    while let Some((node, distance)) = waiting.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            waiting.extend(next[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}
