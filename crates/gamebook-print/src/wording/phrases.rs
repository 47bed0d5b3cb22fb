//! The phrases of the paper edition, looked up once. Clauses start in lower case and have no full stop.

use gamebook_core::words::{Phrase, Words};

pub(super) struct PaperWords<'a> {
    pub turn: Phrase<'a>,
    pub read_on: Phrase<'a>,
    pub fight_on: Phrase<'a>,
    pub and: Phrase<'a>,
    pub or: Phrase<'a>,
    pub if_then: Phrase<'a>,
    pub if_not: Phrase<'a>,
    pub else_if: Phrase<'a>,
    pub otherwise: Phrase<'a>,
    pub choice: Phrase<'a>,
    pub only_if: Phrase<'a>,
    /// In each pair, the first is for true or for more, and the second for false or for less.
    pub has: [Phrase<'a>; 2],
    pub has_codeword: [Phrase<'a>; 2],
    pub is_ticked: [Phrase<'a>; 2],
    /// Equal, unequal, less, at most, greater, at least.
    pub compare: [Phrase<'a>; 6],
    pub holds: Phrase<'a>,
    pub your: Phrase<'a>,
    /// What to call a stat such as CUPS OF TEA, where the sentence needs a singular.
    pub plural_stat: Phrase<'a>,
    pub total: Phrase<'a>,
    pub result: Phrase<'a>,
    /// Add, subtract, multiply, divide.
    pub arithmetic: [Phrase<'a>; 4],
    pub twice: Phrase<'a>,
    /// One, two and three ordinary dice.
    pub roll_d6: [Phrase<'a>; 3],
    pub roll_d3: Phrase<'a>,
    pub roll_d2: Phrase<'a>,
    pub roll_one: Phrase<'a>,
    pub roll_many: Phrase<'a>,
    /// For a plain number of a stat with a one-word name.
    pub points: [Phrase<'a>; 2],
    pub adjust: [Phrase<'a>; 2],
    pub set: Phrase<'a>,
    pub note: Phrase<'a>,
    pub carry: [Phrase<'a>; 2],
    pub codeword: [Phrase<'a>; 2],
    pub tick: [Phrase<'a>; 2],
    pub either: Phrase<'a>,
    pub foe_numbers: [Phrase<'a>; 2],
    pub bonus: [Phrase<'a>; 2],
    pub damage: Phrase<'a>,
    pub if_you_win: Phrase<'a>,
    pub before_a_round: Phrase<'a>,
    /// From here on: the front of the book, and its sheet.
    pub how_to_play: Phrase<'a>,
    pub introduction: Phrase<'a>,
    pub needs_pencil: Phrase<'a>,
    pub needs_dice: Phrase<'a>,
    pub formulas: Phrase<'a>,
    pub before_you_begin: Phrase<'a>,
    pub starts_at: Phrase<'a>,
    pub stays_between: Phrase<'a>,
    pub is_capped: Phrase<'a>,
    pub starts_within: Phrase<'a>,
    pub keeping_track: Phrase<'a>,
    pub about_codewords: Phrase<'a>,
    pub about_boxes: Phrase<'a>,
    pub at_any_time: Phrase<'a>,
    pub watch: Phrase<'a>,
    pub watch_order: Phrase<'a>,
    pub watch_at_start: Phrase<'a>,
    pub fights: Phrase<'a>,
    pub fight_round: Phrase<'a>,
    pub fight_end: Phrase<'a>,
    pub fight_lost: Phrase<'a>,
    pub initial: Phrase<'a>,
    pub equipment: Phrase<'a>,
    pub codewords: Phrase<'a>,
    pub notes: Phrase<'a>,
    pub boxes: Phrase<'a>,
    pub foes: Phrase<'a>,
    /// Gives a clause its full stop.
    pub sentence: Phrase<'a>,
    pub plural_endings: Phrase<'a>,
    pub singular_endings: Phrase<'a>,
}

impl<'a> PaperWords<'a> {
    pub(super) fn of(words: Words<'a>) -> Self {
        let phrase = |id| words.phrase(id);
        Self {
            turn: phrase("paper_turn"),
            read_on: phrase("paper_read_on"),
            fight_on: phrase("paper_fight_on"),
            and: phrase("paper_and"),
            or: phrase("paper_or"),
            if_then: phrase("paper_if_then"),
            if_not: phrase("paper_if_not"),
            else_if: phrase("paper_else_if"),
            otherwise: phrase("paper_otherwise"),
            choice: phrase("paper_choice"),
            only_if: phrase("paper_only_if"),
            has: ["paper_has", "paper_has_not"].map(phrase),
            has_codeword: ["paper_has_codeword", "paper_has_no_codeword"].map(phrase),
            is_ticked: ["paper_is_ticked", "paper_is_not_ticked"].map(phrase),
            compare: [
                "paper_equal",
                "paper_unequal",
                "paper_less",
                "paper_at_most",
                "paper_greater",
                "paper_at_least",
            ]
            .map(phrase),
            holds: phrase("paper_holds"),
            your: phrase("paper_your"),
            plural_stat: phrase("paper_plural_stat"),
            total: phrase("paper_total"),
            result: phrase("paper_result"),
            arithmetic: ["paper_plus", "paper_minus", "paper_times", "paper_divided"].map(phrase),
            twice: phrase("paper_twice"),
            roll_d6: ["paper_roll_1d6", "paper_roll_2d6", "paper_roll_3d6"].map(phrase),
            roll_d3: phrase("paper_roll_d3"),
            roll_d2: phrase("paper_roll_d2"),
            roll_one: phrase("paper_roll_one"),
            roll_many: phrase("paper_roll_many"),
            points: ["paper_gain_points", "paper_lose_points"].map(phrase),
            adjust: ["paper_add", "paper_subtract"].map(phrase),
            set: phrase("paper_set"),
            note: phrase("paper_note"),
            carry: ["paper_gain_item", "paper_drop_item"].map(phrase),
            codeword: ["paper_gain_codeword", "paper_drop_codeword"].map(phrase),
            tick: ["paper_tick", "paper_untick"].map(phrase),
            either: phrase("paper_either"),
            foe_numbers: ["paper_foe_skill", "paper_foe_stamina"].map(phrase),
            bonus: ["paper_bonus", "paper_penalty"].map(phrase),
            damage: phrase("paper_damage"),
            if_you_win: phrase("paper_if_you_win"),
            before_a_round: phrase("paper_before_a_round"),
            how_to_play: phrase("paper_how_to_play"),
            introduction: phrase("paper_introduction"),
            needs_pencil: phrase("paper_needs_pencil"),
            needs_dice: phrase("paper_needs_dice"),
            formulas: phrase("paper_formulas"),
            before_you_begin: phrase("paper_before_you_begin"),
            starts_at: phrase("paper_starts_at"),
            stays_between: phrase("paper_stays_between"),
            is_capped: phrase("paper_is_capped"),
            starts_within: phrase("paper_starts_within"),
            keeping_track: phrase("paper_keeping_track"),
            about_codewords: phrase("paper_about_codewords"),
            about_boxes: phrase("paper_about_boxes"),
            at_any_time: phrase("paper_at_any_time"),
            watch: phrase("paper_watch"),
            watch_order: phrase("paper_watch_order"),
            watch_at_start: phrase("paper_watch_at_start"),
            fights: phrase("paper_fights"),
            fight_round: phrase("paper_fight_round"),
            fight_end: phrase("paper_fight_end"),
            fight_lost: phrase("paper_fight_lost"),
            initial: phrase("paper_initial"),
            equipment: phrase("paper_equipment"),
            codewords: phrase("paper_codewords"),
            notes: phrase("paper_notes"),
            boxes: phrase("paper_boxes"),
            foes: phrase("paper_foes"),
            sentence: phrase("paper_sentence"),
            plural_endings: phrase("paper_plural_endings"),
            singular_endings: phrase("paper_singular_endings"),
        }
    }

    /// Whether a word in capitals ends as a plural does in this language.
    pub(super) fn may_be_plural(&self, word: &str) -> bool {
        has_ending(word, self.plural_endings)
    }

    pub(super) fn is_plural(&self, word: &str) -> bool {
        self.may_be_plural(word) && !has_ending(word, self.singular_endings)
    }
}

fn has_ending(word: &str, endings: Phrase) -> bool {
    endings.text().split_whitespace().any(|ending| word.ends_with(&ending.to_uppercase()))
}
