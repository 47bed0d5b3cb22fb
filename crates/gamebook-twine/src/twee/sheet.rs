//! What stands before the first page: start values, the reader's sheet, and where the story begins.

use gamebook_core::script::VariableKind;
use gamebook_core::story::Role;
use gamebook_core::text::Join;

use super::flow::{Branch, Step};
use super::passage::Passage;
use super::translator::Translator;
use super::{choice, markup};

impl Translator<'_> {
    /// Sets the options and the start values, and gives the name of the first passage.
    pub(super) fn add_start(&mut self) -> String {
        let story = self.story;
        self.setup
            .extend(story.book.header().comments.iter().map(|text| Step::Silent(markup::comment(text))));
        for (id, var) in story.vars.iter_enumerated() {
            // An option keeps its whole range, so that the story still works when an author picks another value.
            if let Role::Option(option) = var.role {
                let name = self.variable(id).code.text;
                self.setup.extend(option.label.iter().map(|label| Step::Silent(markup::comment(label))));
                self.setup.push(Step::set(format!("{name} to {}", option.default)));
            }
        }
        let start = self.changes(&story.start);
        self.setup.extend(start.assignments.into_iter().map(Step::set));
        let first = start.target.filter(|_| story.book.start().is_some()).unwrap_or("Start".into());
        if start.diversions.is_empty() {
            return first;
        }
        let name = self.passage_names.fresh("Start");
        let text = choice::go(&start.diversions, &first);
        let leads_to = std::iter::once(first).chain(start.diversions.into_iter().map(|(_, to)| to)).collect();
        self.passages.push(Passage { name: name.clone(), ending: None, text, leads_to });
        name
    }

    pub(super) fn special_passages(&mut self) -> Vec<Passage> {
        let author = self.story.book.author().map(|author| Step::paragraph(markup::escape(author)));
        let specials = [
            ("StoryAuthor", author.into_iter().collect()),
            ("StoryInit", std::mem::take(&mut self.setup)),
            ("StoryCaption", self.sheet()),
        ];
        let needed = specials.into_iter().filter(|(_, steps)| !steps.is_empty());
        needed.map(|(name, steps)| Passage::new(name.to_owned(), None, steps)).collect()
    }

    fn sheet(&mut self) -> Vec<Step> {
        let line = |markup| Step::Text { kind: Default::default(), join: Join::Line, markup };
        let (mut steps, mut items) = (Vec::new(), Vec::new());
        for (var, declared) in self.story.declared().filter(|(_, declared)| declared.is_shown()) {
            let (code, caption) = (self.variable(var).code.text, markup::escape(&declared.caption()));
            match declared.kind {
                VariableKind::Item => items.push(Step::If(vec![Branch::when(code, vec![line(caption)])])),
                _ => steps.push(line(format!("{caption}: {}", markup::print(&code)))),
            }
        }
        if !items.is_empty() {
            steps.push(Step::paragraph(format!("''{}''", markup::escape(self.words.get("carrying")))));
        }
        steps.extend(items);
        steps
    }
}
