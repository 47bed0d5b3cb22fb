use gamebook_analysis::Analysis;
use gamebook_core::script::{ExprKind, Line, walk};
use gamebook_core::{Code, Outcome, Setup};
use gamebook_print::layout::{Part, Piece};
use gamebook_print::{PaperEdition, PaperOptions};
use gamebook_testing::random_book;

use crate::book;

/// The sections that each section's sentences name are those that its data leads to, and the data has
/// nothing that a sentence can't carry.
fn assert_sentences_match_data(edition: &PaperEdition, seed: u64) {
    let (played, mut named, mut linked) = (edition.as_played(), Vec::new(), Vec::new());
    for section in &edition.layout().sections {
        let pieces = section.parts.iter().flat_map(|part| {
            if let Part::Rule(pieces) | Part::Choice(pieces) = part { &pieces[..] } else { &[] }
        });
        named.push((
            section.number,
            pieces
                .filter_map(|piece| if let Piece::Section(number) = piece { Some(*number) } else { None })
                .collect::<Vec<_>>(),
        ));
    }
    for (index, page) in played.pages().iter().enumerate() {
        let number = |id: &str| edition.number_of_played(id.parse().unwrap());
        let has_fight = page.lines().iter().any(|line| matches!(line, Line::Fight(_)));
        // A choice that stays in the fight says "fight on".
        let links = page.links().filter(|link| {
            !(has_fight
                && link.text == page.id()
                && page.choices().any(|choice| std::ptr::eq(choice.link(), *link)))
        });
        linked.push((
            edition.number_of_played(index),
            links.map(|link| number(&link.text)).collect::<Vec<_>>(),
        ));
        for line in walk(page.lines()) {
            assert!(
                !matches!(line, Line::Roll(_))
                    && !matches!(line, Line::Choice(choice) if choice.rules().once),
                "seed {seed}"
            );
            assert!(
                !line
                    .expressions()
                    .flat_map(|expr| expr.parts())
                    .any(|part| matches!(part.kind, ExprKind::Visited(_))),
                "seed {seed}"
            );
            if let Line::If(branches) = line {
                assert!(
                    branches
                        .iter()
                        .flat_map(|branch| &branch.lines)
                        .all(|line| matches!(line, Line::Effect(_) | Line::Goto(_))),
                    "seed {seed}"
                );
            }
        }
    }
    linked.sort();
    assert_eq!(named, linked, "seed {seed}");
}

#[test]
fn played_as_its_data_the_paper_edition_has_the_sources_exact_odds() {
    let mut uncertain = 0;
    for seed in 0..600 {
        let (source, setup) = (
            book(&random_book(seed)),
            if seed % 3 == 0 { Setup::new().scenario("HARD") } else { Setup::new() },
        );
        let edition = PaperEdition::new(&source, &PaperOptions::default().setup(setup.clone())).unwrap();
        assert_sentences_match_data(&edition, seed);
        // A reader with a pencil can't be made to stop at a division by zero in the prose.
        let analysis = Analysis::new(&source).setup(setup);
        if analysis.check().unwrap().iter().any(|finding| finding.code() == Code::Arithmetic) {
            continue;
        }
        let played = edition.as_played();
        let [on_screen, on_paper] = [analysis, Analysis::new(&played)].map(|analysis| {
            let solution = analysis.solve().unwrap();
            let losses: f64 = solution
                .endings()
                .filter(|(_, outcome, _)| *outcome == Outcome::Lose)
                .map(|(.., share)| share)
                .sum();
            [solution.best().unwrap(), solution.random(), losses]
        });
        assert!(
            on_screen.iter().zip(on_paper).all(|(a, b)| (a - b).abs() < 1e-9),
            "seed {seed}: {on_screen:?} and {on_paper:?}"
        );
        uncertain += usize::from(0.01 < on_screen[1] && on_screen[1] < 0.99);
    }
    assert!(uncertain > 150, "only {uncertain} books could go either way");
}
