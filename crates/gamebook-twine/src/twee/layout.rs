//! Steps as lines of text. SugarCube shows every line end, so one that is only there for the author
//! gets a `\`.

use gamebook_core::text::{BlockKind, Join};

use super::flow::{Branch, Step, has_else};

/// The line ends between two paragraphs.
const PARAGRAPH: usize = 2;

pub(super) fn text(steps: &[Step]) -> String {
    let mut layout = Layout { text: String::new(), gap: PARAGRAPH, is_mid_sentence: false, last_number: 0 };
    layout.steps(steps, None);
    layout.text.trim_end_matches('\n').to_owned()
}

struct Layout {
    text: String,
    /// The line ends shown since the last words, on the path that has the fewest.
    gap: usize,
    /// The text ends in words, which a later line may carry on.
    is_mid_sentence: bool,
    /// Of the numbered item just written.
    last_number: u32,
}

impl Layout {
    /// `after` is the gap needed by whatever follows these steps.
    fn steps(&mut self, steps: &[Step], after: Option<usize>) {
        let mut needs = vec![after; steps.len() + 1];
        for (index, step) in steps.iter().enumerate().rev() {
            needs[index] = gap_before(step, needs[index + 1]);
        }
        for (index, step) in steps.iter().enumerate() {
            // As early as every path agrees on it, so that no path gets it twice.
            self.widen_gap(needs[index]);
            match step {
                Step::Title(title) => self.closed_line(&format!("!{title}")),
                Step::Text { kind, markup, .. } => self.prose(*kind, markup),
                Step::Break => {}
                Step::Silent(code) => self.line(code),
                Step::If(branches) => self.branches(branches, needs[index + 1]),
                Step::Link { markup, .. } => self.closed_line(markup),
                Step::Exit(passage) => self.line(&format!("<<include \"{passage}\">>")),
            }
        }
        self.widen_gap(after);
    }

    fn branches(&mut self, branches: &[Branch], after: Option<usize>) {
        let gap_outside = self.gap;
        let mut least = if has_else(branches) { PARAGRAPH } else { gap_outside };
        for (index, branch) in branches.iter().enumerate() {
            self.line(&match &branch.test {
                Some(test) if index == 0 => format!("<<if {test}>>"),
                Some(test) => format!("<<elseif {test}>>"),
                None => "<<else>>".to_owned(),
            });
            self.gap = gap_outside;
            self.steps(&branch.steps, after);
            least = least.min(self.gap);
        }
        if after.is_some_and(|needed| least < needed) {
            self.line("<<else>>");
            self.gap = gap_outside;
            self.widen_gap(after);
            least = self.gap;
        }
        self.line("<</if>>");
        self.gap = least;
    }

    fn prose(&mut self, kind: BlockKind, markup: &str) {
        let (markup, ends_line) = (markup.trim_end_matches('\n'), markup.ends_with('\n'));
        let on_one_line = || markup.replace('\n', "<br>");
        // SugarCube numbers each list from 1.
        let is_counted = kind == BlockKind::Numbered(self.last_number + 1);
        let last_number = if is_counted { self.last_number + 1 } else { 0 };
        self.line(&match kind {
            BlockKind::Paragraph => markup.to_owned(),
            BlockKind::Quote => format!("> {}", markup.replace('\n', "\n> ")),
            BlockKind::Bullet => format!("* {}", on_one_line()),
            BlockKind::Numbered(_) if is_counted => format!("# {}", on_one_line()),
            BlockKind::Numbered(number) => format!("{number}. {markup}"),
        });
        (self.gap, self.is_mid_sentence, self.last_number) = (0, true, last_number);
        if ends_line || kind != BlockKind::Paragraph {
            self.widen_gap(Some(1));
        }
    }

    /// A heading or a link, after which no empty line is wanted.
    fn closed_line(&mut self, markup: &str) {
        self.line(markup);
        self.text.push('\n');
        self.gap = PARAGRAPH;
    }

    fn line(&mut self, markup: &str) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text += if self.is_mid_sentence { " \\\n" } else { "\\\n" };
        }
        self.text += markup;
        (self.is_mid_sentence, self.last_number) = (false, 0);
    }

    fn widen_gap(&mut self, needed: Option<usize>) {
        while needed.is_some_and(|needed| self.gap < needed) {
            self.text.push('\n');
            self.gap += 1;
        }
        if self.gap == PARAGRAPH {
            self.last_number = 0;
        }
    }
}

/// The fewest line ends that any path needs before this step; None if no path shows anything more.
fn gap_before(step: &Step, after: Option<usize>) -> Option<usize> {
    match step {
        Step::Text { kind: BlockKind::Paragraph, join: Join::Space, .. } => Some(0),
        Step::Text { kind: BlockKind::Paragraph, join: Join::Block, .. } => Some(PARAGRAPH),
        Step::Text { .. } => Some(1),
        Step::Title(_) | Step::Link { .. } | Step::Exit(_) => Some(PARAGRAPH),
        Step::Break => after.map(|_| PARAGRAPH),
        Step::Silent(_) => after,
        Step::If(branches) => {
            let first =
                |branch: &Branch| branch.steps.iter().rfold(after, |next, step| gap_before(step, next));
            branches.iter().filter_map(first).chain(after.filter(|_| !has_else(branches))).min()
        }
    }
}
