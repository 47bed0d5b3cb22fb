use gamebook_core::text::plain_runs;
use gamebook_print::PaperOptions;
use gamebook_print::layout::{Part, plain};

use crate::edition;

const HEADER: &str = "@stat skill 0..12 = 1d6 + 6\n@stat stamina 0..24 = 12 capped\n@stat luck = 9\n@item lamp \"the brass lamp\"\n@flag butler_did_it\n@option hard = false\n";

/// Page 1 as printed, then the sections cut from it, with ` | ` between them. Pages 2 and 3 are there to lead to.
fn printed(header: &str, lines: &str) -> (String, Vec<String>) {
    let edition = edition(&format!("{header}{HEADER}#1\n{lines}\n#2\n#3"), PaperOptions::default());
    let part = |part: &Part| match part {
        Part::Prose(block) => plain_runs(&block.runs),
        Part::Rule(sentence) | Part::Choice(sentence) => plain(sentence),
        Part::Foe { name, numbers } => format!("{name} {numbers:?}"),
        Part::Ending { words, .. } => words.to_string(),
    };
    let sections = edition.layout().sections.iter().filter(|section| ![2, 3].contains(&section.number));
    let text = sections
        .map(|section| section.parts.iter().map(part).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" | ");
    (text, edition.warnings().iter().map(|warning| warning.to_string()).collect())
}

#[test]
fn rules_become_the_sentences_of_a_gamebook() {
    for (lines, expected) in [
        ("@if lamp\n@goto 2\n@end\n@goto 3", "If you have the brass lamp, turn to 2. If not, turn to 3."),
        (
            "@if 2d6 <= luck\n@goto 2\n@else\n@set stamina -= 2\n@goto 3\n@end",
            "Roll two dice. If the total is no more than your LUCK, turn to 2. If not, lose 2 STAMINA and turn to 3.",
        ),
        (
            "@set stamina -= 1d6\n@gain butler_did_it\n@goto 2",
            "Roll one die. Subtract the result from your STAMINA. Write down the codeword VEGA. Turn to 2.",
        ),
        (
            ".2 Rub it. @once @if lamp @drop lamp",
            "Rub it (only if box 1 is empty and you have the brass lamp): tick box 1, cross off the brass lamp and turn to 2.",
        ),
        (".2 Turn to 2\n.3 Jump (lose 1 luck) @set luck -= 1", "Turn to 2. Jump: lose 1 LUCK and turn to 3."),
        ("@if hard\nIce.\n@else\nSun.\n@end\n.2 Go @if not hard\n.3 Stay @if hard", "Sun. Go: turn to 2."),
        (
            "Hall.\n@if visited(1)\nAgain.\n@end\n.2 Go",
            "Hall. If box 1 is ticked, turn to 4. If not, tick box 1 and read on. Go: turn to 2. | Again. Go: turn to 2.",
        ),
        (
            "@roll r = 1d3\n@if r == 1\n@goto 2\n@end\n@win",
            "Roll one die and halve it, rounding up. Write down the result and call it X. If X is 1, turn to 2. If not, read on. You win",
        ),
        (
            "@fight \"Imp\" skill 5 stamina 4 bonus 2 * count(lamp) -> 2\n.1 Drink @set stamina += 4",
            "Imp [(\"SKILL\", 5), (\"STAMINA\", 4)] If you have the brass lamp, add 2 to your score in each round. If you win, turn to 2. Before any round, you may do this instead: Drink: gain 4 STAMINA and fight on.",
        ),
    ] {
        assert_eq!(printed("", lines), (expected.to_owned(), vec![]));
    }
}

#[test]
fn the_wording_follows_the_language() {
    let lines = "@if 2d6 <= luck\n@goto 2\n@end\n@goto 3";
    assert_eq!(
        printed("@lang fr\n", lines).0,
        "Lancez deux dés. Si le total ne dépasse pas votre score en LUCK, rendez-vous au 2. Sinon, rendez-vous au 3."
    );
    assert!(printed("@lang de\n", lines).0.starts_with("Wirf zwei Würfel. Wenn die Summe"));
}

#[test]
fn a_tangled_rule_is_warned_of_unless_its_author_words_it() {
    let rule = "@if luck % 2 == 0\n@goto 2\n@else\n@goto 3\n@end";
    let (text, warnings) = printed("", rule);
    assert!(
        text.starts_with("If LUCK % 2 = 0 is true")
            && warnings.len() == 1
            && warnings[0].starts_with("a.book:8:5: warning[tangled]"),
        "{text} {warnings:?}"
    );
    assert_eq!(
        printed("", &format!("@paper Is your LUCK even? Turn to {{1}}; odd, {{2}}.\n{rule}")),
        ("Is your LUCK even? Turn to 2; odd, 3.".into(), vec![])
    );
    assert!(printed("", &format!("@paper Turn to {{1}}.\n{rule}")).1[0].contains("`{1}`, `{2}`"));
}

#[test]
fn the_front_explains_only_what_the_book_uses() {
    let headings = |source: &str| {
        let edition = edition(source, PaperOptions::default());
        (
            edition.layout().how_to_play.iter().filter_map(|topic| topic.heading.clone()).collect::<Vec<_>>(),
            edition.layout().sheet.is_some(),
        )
    };
    assert_eq!(headings("#a"), (vec![], false));
    assert_eq!(
        headings(&format!("{HEADER}@when stamina == 0 -> b\n#a\n@fight \"Imp\" skill 5 stamina 4 -> b\n#b")),
        (["Before you begin", "Keeping track", "At any time", "Fights"].map(String::from).to_vec(), true)
    );
}

#[test]
fn a_stat_is_called_by_its_label_in_good_english() {
    let header = "@stat tea = 2 \"Cups of tea\"\n@stat _turns = 2 \"Time\"\n";
    let (text, _) = printed(header, ".2 Sip @if tea > 0 and _turns > 0");
    assert_eq!(
        text,
        "Sip (only if your CUPS OF TEA score is more than 0 and your TIME is more than 0): turn to 2."
    );
}

#[test]
fn losing_a_fight_is_explained_unless_a_watch_does_it() {
    let paragraphs = |watch: &str| {
        let source = format!("{HEADER}{watch}#a\n@fight \"Imp\" skill 5 stamina 4 -> b\n#b");
        edition(&source, PaperOptions::default()).layout().how_to_play.last().unwrap().paragraphs.len()
    };
    assert_eq!([paragraphs("@when stamina == 0 -> b\n"), paragraphs("@when luck == 0 -> b\n")], [2, 3]);
}
