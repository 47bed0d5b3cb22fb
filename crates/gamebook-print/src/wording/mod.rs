//! Puts the sections into words.

mod conditions;
mod effects;
mod front;
mod names;
mod phrases;
mod section;
mod sentence;

use gamebook_core::ids::VarId;
use gamebook_core::source::Span;
use gamebook_core::story::Story;
use gamebook_core::words::Words;
use gamebook_core::{Code, Diagnostic, Settings};

use crate::layout::{Layout, Sentence};
use crate::sections::Sections;
use phrases::PaperWords;

pub(crate) fn word(
    story: &Story,
    settings: &Settings,
    paper: &Sections,
    numbers: &[u32],
) -> (Layout, Vec<Diagnostic>) {
    let source = story.book;
    let (words, language) = (source.words(), source.language().unwrap_or_default());
    let say = PaperWords::of(words);
    let mut writer = Writer {
        story,
        paper,
        numbers,
        words,
        say: &say,
        names: names::of(paper),
        warnings: Vec::new(),
        has_formulas: false,
    };
    let mut sections: Vec<_> = (0..numbers.len()).map(|index| writer.section(index)).collect();
    sections.sort_by_key(|section| section.number);
    let scenario = settings.scenario.as_ref().and_then(|(key, _)| {
        source.scenarios().get(key).map(|scenario| {
            (scenario.name_in(language).to_owned(), scenario.about_in(language).map(str::to_owned))
        })
    });
    let how_to_play = writer.how_to_play(settings);
    (
        Layout {
            scenario,
            how_to_play_heading: writer.say.how_to_play.to_string(),
            how_to_play,
            sheet: writer.sheet(),
            sections,
        },
        writer.warnings,
    )
}

struct Writer<'a> {
    story: &'a Story<'a>,
    paper: &'a Sections,
    /// By the position of each section.
    numbers: &'a [u32],
    words: Words<'a>,
    say: &'a PaperWords<'a>,
    names: names::Names<'a>,
    warnings: Vec<Diagnostic>,
    /// Whether any rule had to be printed as a formula.
    has_formulas: bool,
}

impl Writer<'_> {
    /// What paper calls one of the story's stats.
    fn stat(&self, stat: VarId) -> Sentence {
        self.names[self.story.spell(&self.story.term(stat)).to_string().as_str()].shown()
    }

    fn warn(&mut self, span: Span, message: &str) {
        let help = "simplify it, or give the printed sentence yourself on the line above: `@paper If …, turn to {1}. If not, turn to {2}.`";
        self.warnings.push(self.story.book.diagnostic(Code::Tangled, span, message).with_help(help));
    }
}
