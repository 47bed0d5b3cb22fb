//! Links to the previous passage. A hidden stat remembers which page the reader came from.

use std::collections::BTreeMap;

use gamebook_core::Choice;
use gamebook_core::script::{Branch, Change, ChoiceRules, Effect, Expr, ExprKind, Line, Name, Op, links};
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft_page::DraftPage;
use super::sheet::Sheet;

/// Stands for the previous page until all the links are known. No page has an empty id.
pub(super) const BACK: &str = "";

/// The passages that lead to one with a way back, each with its number in the stat.
#[derive(Default)]
struct Origins {
    numbers: BTreeMap<String, i32>,
    /// None if there is only one origin.
    stat: Option<String>,
}

/// `extra_ids` are those of the pages that are no passage.
pub(super) fn resolve(pages: &mut [DraftPage], extra_ids: &FxHashSet<String>, sheet: &mut Sheet) {
    let has_way_back = |page: &&DraftPage| links(&page.lines).any(|target| target.text == BACK);
    let mut all: FxHashMap<String, Origins> =
        pages.iter().filter(has_way_back).map(|page| (page.passage.clone(), Origins::default())).collect();
    if all.is_empty() {
        return;
    }
    // The page before the first is no passage that a reader saw.
    for page in pages.iter().filter(|page| !extra_ids.contains(&page.passage)) {
        for target in links(&page.lines).filter(|target| target.text != page.passage) {
            let Some(origins) = all.get_mut(&target.text) else { continue };
            let next = origins.numbers.len() as i32;
            origins.numbers.entry(page.passage.clone()).or_insert(next);
            if origins.numbers.len() > 1 {
                origins.stat = Some(sheet.helper("_came_to", &target.text, target.span));
            }
        }
    }
    for page in pages {
        page.lines = Rewriter { all: &all, passage: &page.passage }.lines(std::mem::take(&mut page.lines));
    }
}

struct Rewriter<'a> {
    all: &'a FxHashMap<String, Origins>,
    passage: &'a str,
}

impl Rewriter<'_> {
    fn lines(&self, lines: Vec<Line>) -> Vec<Line> {
        let mut rewritten = Vec::with_capacity(lines.len());
        for line in lines {
            match line {
                Line::If(branches) => {
                    let rewrite = |branch: Branch| Branch { lines: self.lines(branch.lines), ..branch };
                    rewritten.push(Line::If(branches.into_iter().map(rewrite).collect()));
                }
                Line::Choice(choice) if choice.target() == BACK => {
                    rewritten.extend(self.ways_back(choice.link()).map(|(test, target)| {
                        let tests = choice.rules().condition.clone().into_iter().chain(test);
                        let condition = tests.reduce(|own, test| Expr::binary(Op::And, own, test));
                        Line::Choice(Choice::from_script(
                            choice.phrase().clone(),
                            target,
                            ChoiceRules { condition, ..choice.rules().clone() },
                        ))
                    }));
                }
                Line::Goto(back) if back.text == BACK => {
                    rewritten.extend(self.ways_back(&back).map(|(condition, target)| match condition {
                        None => Line::Goto(target),
                        condition => Line::If(vec![Branch {
                            condition,
                            lines: vec![Line::Goto(target)],
                            span: back.span,
                        }]),
                    }));
                }
                Line::Choice(choice) => {
                    let mut rules = choice.rules().clone();
                    rules.effects.extend(self.remember(choice.link()));
                    rewritten.push(Line::Choice(Choice::from_script(
                        choice.phrase().clone(),
                        choice.link().clone(),
                        rules,
                    )));
                }
                Line::Goto(target) => {
                    rewritten.extend(self.remember(&target).map(|effect| Line::Effect(Box::new(effect))));
                    rewritten.push(Line::Goto(target));
                }
                other => rewritten.push(other),
            }
        }
        rewritten
    }

    fn ways_back(&self, link: &Name) -> impl Iterator<Item = (Option<Expr>, Name)> {
        let (origins, span) = (&self.all[self.passage], link.span);
        origins.numbers.iter().map(move |(origin, &number)| {
            let expr = |kind| Expr { kind, span };
            let test =
                |stat| Expr::binary(Op::Equal, expr(ExprKind::Name(stat)), expr(ExprKind::Number(number)));
            (origins.stat.clone().map(test), Name::new(origin, span))
        })
    }

    fn remember(&self, target: &Name) -> Option<Effect> {
        let (origins, span) = (self.all.get(&target.text)?, target.span);
        let number = Expr { kind: ExprKind::Number(*origins.numbers.get(self.passage)?), span };
        Some(Effect { variable: Name::new(origins.stat.clone()?, span), change: Change::Set(number), span })
    }
}
