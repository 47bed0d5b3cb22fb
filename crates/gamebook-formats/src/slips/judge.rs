//! Decides which lookalikes are slips. The more that prose can look like one, the more evidence it needs.

use gamebook_core::source::Span;

use super::evidence::{Links, Setting};
use super::shape::Shape;
use super::wording::Meant;

/// A lookalike, and where it stands.
pub(super) struct Suspect {
    pub(super) shape: Shape,
    pub(super) span: Span,
    /// The page that it names, with no zeros before a number in classic text.
    pub(super) names: String,
    /// The index that its page has in the book.
    pub(super) page: usize,
    /// Counted among the lines of prose.
    pub(super) line: usize,
    /// The choice just before it, which has no words of its own and so takes this line as its label.
    pub(super) bare_choice: Option<Span>,
}

pub(super) struct Slip<'a> {
    pub(super) suspect: &'a Suspect,
    pub(super) meant: Meant,
    pub(super) on_page: Option<&'a str>,
}

/// Judges the suspects of one page.
pub(super) struct Judge<'a, 'book> {
    pub(super) links: &'a Links<'a>,
    pub(super) setting: &'a Setting<'book>,
    /// The shapes that this author is already known to write for a choice.
    pub(super) habits: &'a [Shape],
}

impl<'book> Judge<'_, 'book> {
    /// The slips in one suspect, or in the items of one list. `ends_page` is whether no prose follows.
    pub(super) fn run(&self, run: &'book [Suspect], ends_page: bool) -> Vec<Slip<'book>> {
        let slip = |suspect, meant| Slip { suspect, meant, on_page: self.setting.id };
        let counts_from_one = run.iter().zip(1..).all(|(item, number)| item.names.parse() == Ok(number));
        if run[0].shape == Shape::Bullet
            || (run[0].shape == Shape::Numbered && run.len() > 1 && counts_from_one)
        {
            // A real list, unless it is where the choices should be and the story was meant to go on.
            let is_menu = ends_page && run.len() > 1 && self.setting.just_stops();
            let goes_on = self.setting.next.is_some_and(|next| self.links.is_orphan(next));
            return if is_menu && goes_on { vec![slip(&run[0], Meant::Menu)] } else { Vec::new() };
        }
        let has_orphan = run.iter().any(|suspect| self.links.is_orphan(&suspect.names));
        let judged = run.iter().filter_map(|suspect| {
            if self.is_heading(suspect) {
                return Some(slip(suspect, Meant::Page));
            }
            self.is_choice(suspect, has_orphan, ends_page).then(|| slip(suspect, Meant::Choice))
        });
        judged.collect()
    }

    fn is_heading(&self, suspect: &Suspect) -> bool {
        let id = suspect.names.as_str();
        let follows_on = || {
            let previous = self.setting.id.and_then(|previous| previous.parse::<u64>().ok());
            previous.is_some_and(|previous| id.parse() == Ok(previous.saturating_add(1)))
        };
        match suspect.shape {
            Shape::Heading => self.links.is_missing(id) || (!self.links.exists(id) && follows_on()),
            Shape::FaintHeading | Shape::Numbered | Shape::Faint => self.links.is_missing(id),
            _ => false,
        }
    }

    fn is_choice(&self, suspect: &Suspect, has_orphan: bool, ends_page: bool) -> bool {
        let (setting, id) = (self.setting, suspect.names.as_str());
        if setting.id.is_none() {
            return false;
        }
        let exists = self.links.exists(id);
        let is_new_way = !setting.targets.contains(id) && setting.id != Some(id);
        let is_among_choices = setting.first_choice.is_some_and(|first| first < suspect.span.start);
        let is_habit = self.habits.contains(&suspect.shape);
        let is_last_word = ends_page && setting.just_stops();
        match suspect.shape {
            Shape::Computed | Shape::NoNumber => true,
            Shape::PageForChoice => has_orphan && setting.just_stops(),
            Shape::WrongSign => exists || id.parse::<u64>().is_ok(),
            Shape::SecondChoice | Shape::TwineLink => exists,
            Shape::Arrow => has_orphan || (exists && is_new_way && (is_among_choices || is_last_word)),
            Shape::Numbered if is_among_choices || (is_last_word && (is_habit || id != "1")) => {
                is_new_way && (exists || is_habit)
            }
            Shape::Numbered => has_orphan && is_new_way && (ends_page || setting.just_stops()),
            Shape::Faint | Shape::FaintInstruction => {
                is_new_way && (has_orphan || (exists && is_habit && (is_last_word || is_among_choices)))
            }
            Shape::Instruction => is_new_way && (has_orphan || !setting.marks_ending),
            Shape::Bullet | Shape::Heading | Shape::FaintHeading => false,
        }
    }
}
