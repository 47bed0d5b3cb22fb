//! Cuts a page into sections, so that no reader sees prose or a choice meant for another.

use std::collections::VecDeque;

use gamebook_core::Code;
use gamebook_core::ids::Target;
use gamebook_core::script::{Phrase, Prose};
use gamebook_core::source::Span;
use gamebook_core::story::Story;
use gamebook_core::text::{BlockKind, Join};
use rustc_hash::FxHashMap;

use super::line::{self, Branch, Choice, Fight, Line};
use super::marks::BOX;
use crate::PaperError;

/// A line or a branch of a page that is not yet cut.
type PageLine = line::Line<Target>;
type PageBranch = line::Branch<Target>;

/// Each `@if` that offers a choice on a condition that can't be asked again doubles the sections after it.
const MOST_SECTIONS_A_PAGE: usize = 2_000;
/// Up to this many last lines without prose are printed again in each branch, to save turning a page.
const LONGEST_REPEATED: usize = 12;

pub(super) struct Cut<'a> {
    story: &'a Story<'a>,
    /// Each with the id of the page that it comes from.
    sections: Vec<(String, Vec<Line>)>,
    unwritten: FxHashMap<String, usize>,
}

/// A section to be written.
#[derive(Clone)]
struct Path<'l> {
    section: usize,
    /// What is still to come, the soonest last.
    rest: Vec<Ahead<'l>>,
    /// The choices met so far, with the author's own sentences for them.
    gathered: Vec<&'l PageLine>,
}

#[derive(Clone, Copy)]
enum Ahead<'l> {
    Lines(&'l [PageLine]),
    /// Where the branches of this `@if` meet again, in a section that they share.
    Meeting(&'l PageLine),
}

/// What comes next on a path.
enum Next<'l> {
    Line(&'l PageLine),
    Meeting(&'l PageLine),
}

impl<'l> Path<'l> {
    fn advance(&mut self) -> Option<Next<'l>> {
        loop {
            match self.rest.pop()? {
                Ahead::Meeting(block) => return Some(Next::Meeting(block)),
                Ahead::Lines([]) => {}
                Ahead::Lines([line, rest @ ..]) => {
                    self.rest.push(Ahead::Lines(rest));
                    return Some(Next::Line(line));
                }
            }
        }
    }

    fn is_nearly_done(&self) -> bool {
        let mut path = self.clone();
        for _ in 0..=LONGEST_REPEATED {
            let Some(Next::Line(line)) = path.advance() else { return true };
            if matches!(line, Line::Prose(_) | Line::If(_) | Line::Fight(_)) {
                break;
            }
        }
        false
    }
}

/// Whether a branch can be said within its `@if`'s sentence.
fn fits_a_sentence(branch: &PageBranch) -> bool {
    branch.lines.iter().all(|line| matches!(line, Line::Effect(_) | Line::Turn(_) | Line::Break))
}

fn only_turns(branch: &PageBranch) -> bool {
    matches!(branch.lines[..], [Line::Turn(_)])
}

fn leaves(branch: &PageBranch) -> bool {
    branch.lines.iter().any(|line| matches!(line, Line::Turn(_) | Line::End(_)))
}

impl<'a> Cut<'a> {
    pub(super) fn new(story: &'a Story<'a>) -> Self {
        Self {
            story,
            sections: story.book.pages().iter().map(|page| (page.id().to_owned(), Vec::new())).collect(),
            unwritten: FxHashMap::default(),
        }
    }

    pub(super) fn into_sections(self) -> Vec<(String, Vec<Line>)> {
        self.sections
    }

    /// The link to a page's first section.
    pub(super) fn link(&mut self, target: Target) -> usize {
        if let Target::Page(page) = target {
            return page.index();
        }
        let id = self.story.name_of(target);
        *self.unwritten.entry(id.to_owned()).or_insert_with(|| {
            let phrase = Phrase::plain(self.story.book.words().get("not_written"));
            let note = Prose { kind: BlockKind::Paragraph, join: Join::Space, phrase, span: Span::NOWHERE };
            self.sections.push((id.to_owned(), vec![Line::Prose(note)]));
            self.sections.len() - 1
        })
    }

    pub(super) fn add_page(&mut self, page: usize, lines: &[PageLine]) -> Result<(), PaperError> {
        let first = Path { section: page, rest: vec![Ahead::Lines(lines)], gathered: Vec::new() };
        let sections_before = self.sections.len();
        let mut splitter =
            Splitter { all: self, page, waiting: VecDeque::from([first]), meetings: FxHashMap::default() };
        while let Some(path) = splitter.waiting.pop_front() {
            let section = path.section;
            splitter.all.sections[section].1 = splitter.write(path);
            if splitter.all.sections.len() - sections_before > MOST_SECTIONS_A_PAGE {
                let page = &self.story.book.pages()[page];
                let message = format!(
                    "on paper, page `{}` would need more than 2,000 sections, which is the limit",
                    page.id()
                );
                return Err(PaperError::Book(
                    self.story
                        .book
                        .diagnostic(Code::Limit, page.span(), message)
                        .with_help("split the page, or put its choices after its rolls and effects"),
                ));
            }
        }
        Ok(())
    }
}

struct Splitter<'s, 'a, 'l> {
    all: &'s mut Cut<'a>,
    page: usize,
    waiting: VecDeque<Path<'l>>,
    /// By the `@if`, and the choices gathered on the way through it.
    meetings: FxHashMap<(*const PageLine, Vec<*const PageLine>), usize>,
}

impl<'l> Splitter<'_, '_, 'l> {
    /// Starts a new section, to be written later.
    fn turn_to_new(&mut self, path: Path<'l>) -> usize {
        let section = self.all.sections.len();
        self.all.sections.push((self.all.sections[self.page].0.clone(), Vec::new()));
        self.waiting.push_back(Path { section, ..path });
        section
    }

    fn meeting(&mut self, block: &PageLine, path: &Path<'l>) -> Line {
        let key =
            (std::ptr::from_ref(block), path.gathered.iter().map(|&line| std::ptr::from_ref(line)).collect());
        let section = self.meetings.get(&key).copied().unwrap_or_else(|| self.turn_to_new(path.clone()));
        self.meetings.insert(key, section);
        Line::Turn(section)
    }

    fn write(&mut self, mut path: Path<'l>) -> Vec<Line> {
        let (mut lines, mut own_words) = (Vec::new(), None);
        while let Some(next) = path.advance() {
            let line = match next {
                Next::Line(line) => line,
                Next::Meeting(block) => return [lines, vec![self.meeting(block, &path)]].concat(),
            };
            let goes_on = match line {
                Line::Paper(..) => {
                    own_words = Some(line);
                    true
                }
                Line::Break => {
                    lines.push(Line::Break);
                    true
                }
                Line::Choice(_) => {
                    path.gathered.extend(own_words.take().into_iter().chain([line]));
                    true
                }
                Line::If(branches) => {
                    // The author's own sentence can only turn to a section for each branch.
                    let is_said_inline = if own_words.is_some() { only_turns } else { fits_a_sentence };
                    lines.extend(own_words.take().map(|words| self.relinked(words)));
                    let (written, goes_on) = self.branches(line, branches, &path, is_said_inline);
                    lines.push(written);
                    goes_on
                }
                Line::Prose(_) | Line::Effect(_) | Line::Fight(_) | Line::Turn(_) | Line::End(_) => {
                    lines.extend(own_words.take().into_iter().chain([line]).map(|line| self.relinked(line)));
                    !matches!(line, Line::Turn(_) | Line::End(_))
                }
            };
            if !goes_on {
                return lines;
            }
        }
        lines.extend(path.gathered.iter().map(|line| self.relinked(line)));
        lines
    }

    /// The line with its link to a page made a link to that page's first section.
    fn relinked(&mut self, line: &PageLine) -> Line {
        match line.clone() {
            Line::Prose(prose) => Line::Prose(prose),
            Line::Break => Line::Break,
            Line::Paper(words, span) => Line::Paper(words, span),
            Line::Effect(effect) => Line::Effect(effect),
            Line::End(ending) => Line::End(ending),
            Line::Turn(target) => Line::Turn(self.all.link(target)),
            Line::Choice(Choice { label, condition, effects, link, span }) => Line::Choice(Choice {
                label,
                condition,
                effects,
                link: link.map(|link| self.all.link(link)),
                span,
            }),
            Line::Fight(fight) => {
                Line::Fight(Box::new(Fight { link: self.all.link(fight.link), foe: fight.foe }))
            }
            Line::If(_) => unreachable!("an `@if` is cut by `branches`"),
        }
    }

    /// The `@if` as one paragraph of rules, and whether any reader goes on below it.
    fn branches(
        &mut self,
        block: &'l PageLine,
        branches: &'l [PageBranch],
        path: &Path<'l>,
        is_said_inline: impl Fn(&PageBranch) -> bool,
    ) -> (Line, bool) {
        static NOTHING: PageBranch = Branch { condition: None, lines: Vec::new(), span: Span::NOWHERE };
        let has_else = branches.last().is_some_and(|last| last.condition.is_none());
        let branches: Vec<&PageBranch> = branches.iter().chain((!has_else).then_some(&NOTHING)).collect();
        let moved_on = branches.iter().filter(|branch| !is_said_inline(branch) && !leaves(branch)).count();
        let reads_on = branches.iter().any(|branch| is_said_inline(branch) && !leaves(branch));
        let must_meet = moved_on + usize::from(reads_on) > 1 && !path.is_nearly_done();
        let mut written: Vec<Branch> = Vec::new();
        for branch in branches {
            let is_inline = is_said_inline(branch);
            // A box that the branch starts by ticking is best ticked before turning away.
            let is_tick = |line: &&PageLine| matches!(line, Line::Effect(effect) if effect.variable.text.starts_with(BOX) && effect.span.file == Span::NOWHERE.file);
            let said = if is_inline {
                branch
                    .lines
                    .iter()
                    .position(|line| matches!(line, Line::Turn(_)))
                    .map_or(branch.lines.len(), |at| at + 1)
            } else {
                branch.lines.iter().take_while(|line| is_tick(line) && is_said_inline(&NOTHING)).count()
            };
            let mut lines: Vec<Line> = branch.lines[..said]
                .iter()
                .filter(|line| **line != Line::Break)
                .map(|line| self.relinked(line))
                .collect();
            if must_meet && !leaves(branch) && (is_inline || said == branch.lines.len()) {
                lines.push(self.meeting(block, path));
            } else if !is_inline {
                let mut onward = path.clone();
                onward.rest.extend(
                    must_meet
                        .then_some(Ahead::Meeting(block))
                        .into_iter()
                        .chain([Ahead::Lines(&branch.lines[said..])]),
                );
                lines.push(Line::Turn(self.turn_to_new(onward)));
            }
            written.push(Branch { condition: branch.condition.clone(), lines, span: branch.span });
        }
        written.pop_if(|last| last.condition.is_none() && last.lines.is_empty());
        (Line::If(written), reads_on && !must_meet)
    }
}
