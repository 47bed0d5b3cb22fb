//! Random edits to a random book, of the kinds that an author makes under a reader's saved game.

use gamebook_core::compiled::Generator;

use crate::random_book;

/// What was done to a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Edit {
    SwapChoices,
    InsertChoice,
    InsertRoll,
    Reword,
    /// Page `p1` is `q1` now, and says so with `@was`.
    Rename,
    /// The same, with no `@was`.
    RenameSilently,
    InsertEffect,
    DeleteChoice,
    DeleteEffect,
    Retarget,
    ChangeFoe,
}

impl Edit {
    const ALL: [Self; 11] = [
        Self::SwapChoices,
        Self::InsertChoice,
        Self::InsertRoll,
        Self::Reword,
        Self::Rename,
        Self::RenameSilently,
        Self::InsertEffect,
        Self::DeleteChoice,
        Self::DeleteEffect,
        Self::Retarget,
        Self::ChangeFoe,
    ];

    /// Whether every route plays just as it did.
    pub fn keeps_every_route(self) -> bool {
        matches!(
            self,
            Self::SwapChoices | Self::InsertChoice | Self::InsertRoll | Self::Reword | Self::Rename
        )
    }
}

/// The source of a book before and after an edit.
///
/// The second word of each choice's label is a tag that no other has, and that no edit changes.
#[allow(missing_docs)]
pub struct EditedBook {
    pub before: String,
    pub after: String,
    pub edit: Edit,
}

/// A random book, and one random edit of it.
pub fn edited_book(seed: u64) -> EditedBook {
    let mut lines = Vec::new();
    let mut page = "";
    let source = random_book(seed);
    for (index, line) in source.lines().enumerate() {
        page = line.strip_prefix('#').unwrap_or(page);
        // A `@goto` that leads back may loop for a million lines, which would make the tests slow.
        let leads_back = line.strip_prefix("@goto ").is_some_and(|target| target <= page);
        lines.push(if leads_back { "@goto won".to_owned() } else { tagged(line, index) });
    }
    let mut dice = Generator(!seed);
    loop {
        let edit = Edit::ALL[dice.below(Edit::ALL.len())];
        if let Some(after) = apply(edit, lines.clone(), &mut dice) {
            return EditedBook { before: lines.join("\n") + "\n", after: after.join("\n") + "\n", edit };
        }
    }
}

fn tagged(line: &str, index: usize) -> String {
    let Some((target, label)) = line.split_once(" Way ") else { return line.to_owned() };
    let tag: String = index.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
    format!("{target} Way {tag}{}", label.trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// None if the book has no line to which this edit applies.
fn apply(edit: Edit, mut lines: Vec<String>, dice: &mut Generator) -> Option<Vec<String>> {
    let is_choice = |index: usize| lines.get(index).is_some_and(|line| line.starts_with('.'));
    let fits = |index: usize| match edit {
        Edit::SwapChoices => is_choice(index) && is_choice(index + 1),
        Edit::InsertChoice | Edit::Reword | Edit::DeleteChoice | Edit::Retarget => is_choice(index),
        Edit::InsertRoll | Edit::InsertEffect => lines[index].starts_with("#p"),
        Edit::Rename | Edit::RenameSilently => lines[index].starts_with("#p1"),
        Edit::DeleteEffect => ["@set", "@gain", "@drop"].iter().any(|word| lines[index].starts_with(word)),
        Edit::ChangeFoe => lines[index].starts_with("@fight"),
    };
    let places: Vec<usize> = (0..lines.len()).filter(|&index| fits(index)).collect();
    // Readers are most often on the early pages.
    let at = *places.get(dice.below(places.len()).min(dice.below(places.len())))?;
    let rest = lines[at].split_once(' ').unwrap_or_default().1.to_owned();
    match edit {
        Edit::SwapChoices => lines.swap(at, at + 1),
        Edit::InsertChoice => {
            let target = lines[at].split(' ').next()?;
            lines.insert(at, format!("{target} Way new @once @set gold = 0"));
        }
        Edit::InsertRoll => lines.insert(at + 1, "@roll extra = 1d2".into()),
        Edit::Reword => lines[at] = lines[at].replace(" Way ", " Path "),
        Edit::Rename | Edit::RenameSilently => {
            lines = lines.iter().map(|line| line.replace("p1", "q1")).collect();
            if edit == Edit::Rename {
                lines.insert(at + 1, "@was p1".into());
            }
        }
        Edit::InsertEffect => {
            let effects = ["@gain key", "@drop key", "@gain seen", "@set gold += 1", "@set stamina -= 1"];
            lines.insert(at + 1, effects[dice.below(effects.len())].into());
        }
        Edit::DeleteChoice | Edit::DeleteEffect => _ = lines.remove(at),
        Edit::Retarget => lines[at] = format!(".p{} {rest}", dice.below(3)),
        Edit::ChangeFoe => {
            lines[at] = lines[at].replace("\"Rat\" skill 2 stamina 2", "\"Wolf\" skill 3 stamina 7")
        }
    }
    Some(lines)
}
