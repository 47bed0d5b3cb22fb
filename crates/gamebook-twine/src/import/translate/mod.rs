//! Makes a book of a story's passages.
//!
//! A variable that changes in a way that a book can't follow is *unsure*, and no condition on it can be
//! read. That may make more variables unsure, so the story is translated again until none is added.

mod back_links;
mod draft_page;
mod expressions;
mod glue;
mod jumps;
mod layout;
mod nodes;
mod pages;
mod pieces;
mod ranges;
mod restarts;
mod selection;
mod sheet;
mod source;
mod temporaries;
mod translator;
mod variables;
mod words;

use std::collections::BTreeMap;

use gamebook_core::{Code, Page};

use self::draft_page::DraftPage;
use self::sheet::Sheet;
use self::source::Source;
use self::translator::{Found, Translator};
use self::variables::Variables;
use super::markup::{Grammar, PastLimit};
use super::omissions::Omissions;
use super::story::{Names, Passage, Role, Story};
use super::tree::Nodes;
use crate::imported::{Imported, Pictures};

/// After this many rounds, every variable is taken to be unsure.
const MOST_ROUNDS: usize = 12;

pub(super) fn translate(story: &Story, omissions: Omissions, folder: &dyn Pictures, imported: &mut Imported) {
    let names = Names::of(&story.passages);
    let grammar = Grammar { dialect: story.dialect(), names: &names };
    let Some(trees) = parse(story, grammar, imported) else { return };
    let source = Source::new(story, grammar, &trees, folder);
    let (mut variables, mut pictures) = (Variables::of(&trees), BTreeMap::new());
    for round in 1.. {
        if round == MOST_ROUNDS {
            variables.doubt_all();
        }
        let mut translator = Translator::new(&source, &variables, omissions.clone(), &mut pictures);
        translator.story();
        let Translator { found, sheet, .. } = translator;
        if let Some((span, message)) = found.past_limit {
            return imported.report(
                Code::Limit,
                span,
                message,
                "simplify the passage, or split it into several",
            );
        }
        if found.doubted.is_empty() {
            found.into_book(sheet, imported);
            break;
        }
        drop(sheet);
        variables.doubt(found.doubted);
    }
    imported.pictures = pictures.into_iter().filter_map(|(path, picture)| Some((path, picture?))).collect();
}

fn parse<'a>(story: &'a Story, grammar: Grammar, imported: &mut Imported) -> Option<Vec<Nodes<'a>>> {
    let tree = |passage: &'a Passage| match passage.role() {
        Role::Script | Role::Stylesheet | Role::Media => Some(Vec::new()),
        _ => grammar
            .passage(&passage.text)
            .map_err(|PastLimit { message, source }| {
                let span = passage.span(source).unwrap_or(passage.name.span);
                imported.report(
                    Code::Limit,
                    span,
                    message,
                    "close what is left open, or split the passage into several",
                );
            })
            .ok(),
    };
    story.passages.iter().map(tree).collect()
}

impl Found {
    fn into_book(mut self, mut sheet: Sheet, imported: &mut Imported) {
        back_links::resolve(&mut self.pages, &self.extra_ids, &mut sheet);
        sheet.count_visits(&mut self.pages);
        let (variables, comments) = sheet.declarations(&self.pages);
        for DraftPage { id, title, lines, .. } in self.pages {
            imported.pages.push(Page::from_script(id, title, layout::with_choices_last(lines)));
        }
        for (span, message, help) in self.slips.into_values() {
            imported.report(Code::NearMiss, span, message, help);
        }
        self.omissions.report(imported);
        imported.comments.extend(comments);
        (imported.variables, imported.start, imported.author, imported.doubts) =
            (variables, self.start, self.author, self.doubts);
    }
}
