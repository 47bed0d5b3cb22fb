//! A game as a person sees it.

use anstyle::{Effects, Style};
use gamebook_core::text::{Block, BlockKind, Run};
use gamebook_core::words::Words;
use gamebook_core::{Book, Event, Fault, Game, Outcome, Status};
use textwrap::{Options, WordSplitter};

use super::command;
use super::slots::Slot;
use crate::terminal::{self, ACCENT, BAD, BOLD, CAUTION, DIM, GOOD, paint};

pub(super) fn opening(game: &Game) -> String {
    let (book, words) = (game.book(), game.book().words());
    let author =
        book.author().map(|author| paint(Style::new(), words.fill("by_author", &[("author", &author)])));
    let (scenarios, language) = (book.scenarios(), book.language().unwrap_or_default());
    let scenario = game.scenario().and_then(|key| scenarios.get(key));
    let lines = [
        Some(paint(BOLD.underline(), book.display_title())),
        author,
        scenario
            .map(|scenario| paint(ACCENT, words.fill("scenario", &[("name", &scenario.name_in(language))]))),
        scenario.and_then(|scenario| scenario.about_in(language)).map(|about| paint(ACCENT, about)),
        Some(paint(DIM, words.get("how_to_choose"))),
    ];
    lines.into_iter().flatten().fold("\n".to_owned(), |text, line| text + &wrap(&line, "", ""))
}

/// All that happened since the last choice, then the choices or the ending.
pub(super) fn stop(game: &Game) -> String {
    let words = game.book().words();
    let mut text = String::new();
    let mut previous = None;
    for event in &game.stop().events {
        // The items of a list stay together, and so do rolls and changes.
        let group = match event {
            Event::Title { .. } => None,
            Event::Text(block) => block.kind.is_list_item().then_some("list"),
            _ => Some("rules"),
        };
        if group.is_none() || group != previous {
            text.push('\n');
        }
        previous = group;
        text += &match event {
            Event::Title { title } => wrap(&paint(BOLD, title), "", ""),
            Event::Text(prose) => block(prose),
            _ => wrap(&paint(ACCENT, event.narrate(words).unwrap_or_default()), "  • ", "    "),
        };
    }
    text.push('\n');
    match ending(game, words) {
        Some(ending) => text += &(wrap(&ending, "", "") + &wrap(&paint(DIM, ways_on(game)), "", "")),
        None => {
            let standing = [Some(super::sheet::summary(game)), game.foe().map(|foe| foe.describe(words))];
            text.extend(
                standing
                    .iter()
                    .flatten()
                    .filter(|line| !line.is_empty())
                    .map(|line| wrap(&paint(DIM, line), "  ", "  ").replace('\u{A0}', " ")),
            );
            text += &numbered(game.stop().labels.iter().map(|label| styled(label)));
        }
    }
    text + "\n"
}

fn ending(game: &Game, words: Words) -> Option<String> {
    let detail = game.stop().detail.as_deref();
    Some(match game.status() {
        Status::Choosing => return None,
        Status::Ended(outcome) => {
            let style = match outcome {
                Outcome::Win => GOOD,
                Outcome::Lose => BAD,
                Outcome::End => BOLD,
            };
            paint(
                style,
                format!(
                    "── {}{} ──",
                    words.outcome(outcome),
                    detail.map(|name| format!(": {name}")).unwrap_or_default()
                ),
            )
        }
        Status::Fault(Fault::MissingPage) => {
            paint(CAUTION, format!("#{}: {}", detail.unwrap_or_default(), words.get("not_written")))
        }
        Status::Fault(Fault::Arithmetic) => paint(CAUTION, words.get("arithmetic_fault")),
        Status::Fault(_) => paint(CAUTION, words.get("limit_fault")),
        _ => paint(CAUTION, words.get("stuck")),
    })
}

fn ways_on(game: &Game) -> String {
    let commands = if game.can_undo() { "undo, restart" } else { "restart" };
    game.book().words().fill("ways_on", &[("commands", &commands)])
}

fn block(block: &Block) -> String {
    let text = styled(&block.runs);
    match block.kind {
        BlockKind::Paragraph => wrap(&text, "", ""),
        BlockKind::Quote => wrap(&text, "  │ ", "  │ "),
        BlockKind::Bullet => wrap(&text, "  - ", "    "),
        // Not `1.`, which would look like a choice.
        BlockKind::Numbered(number) => wrap(&text, &format!("  ({number}) "), "      "),
    }
}

fn styled(runs: &[Run]) -> String {
    let run = |run: &Run| {
        let effects = Effects::new().set(Effects::ITALIC, run.emphasis).set(Effects::BOLD, run.strong);
        match (run.safe_link(), &run.picture) {
            (_, Some(_)) => {
                paint(DIM, format!("[{}]", if run.text.is_empty() { "picture" } else { &run.text }))
            }
            (Some(address), _) if address != run.text => {
                paint(effects.into(), format!("{} <{address}>", run.text))
            }
            _ => paint(effects.into(), &run.text),
        }
    };
    runs.iter().map(run).collect()
}

pub(super) fn numbered(items: impl Iterator<Item = String>) -> String {
    (1..)
        .zip(items)
        .map(|(number, item)| wrap(&item, &paint(ACCENT.bold(), format!("{number:>3}. ")), "     "))
        .collect()
}

/// Wraps styled text to the terminal, with a line end after its last line.
pub(super) fn wrap(text: &str, first: &str, rest: &str) -> String {
    let width = terminal::width().unwrap_or(usize::MAX);
    let options = Options::new(width)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text.trim_end_matches('\n'), options) + "\n"
}

pub(super) fn aside(sentence: &str) -> String {
    wrap(&paint(DIM, sentence), "", "")
}

pub(super) fn notes(notes: &[String]) -> String {
    let lines: String =
        notes.iter().map(|note| wrap(&paint(CAUTION.effects(Effects::new()), note), "", "")).collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}

pub(super) fn saves(slots: &[Slot], book: &Book) -> String {
    if slots.is_empty() {
        return aside("This book has no saved games yet.");
    }
    let row = |slot: &Slot| {
        let age = match slot.time.elapsed().unwrap_or_default().as_secs() / 60 {
            0 => "just now".to_owned(),
            minutes @ 1..120 => terminal::count(minutes, "minute") + " ago",
            minutes @ 120..2880 => terminal::count(minutes / 60, "hour") + " ago",
            minutes => terminal::count(minutes / 1440, "day") + " ago",
        };
        let place = slot.save.as_ref().map_or("can't be loaded".to_owned(), |save| {
            let title =
                book.page(save.page()).and_then(|page| page.title()).map(|title| format!(", at {title}"));
            terminal::count(save.choices_taken(), "choice") + &title.unwrap_or_default()
        });
        vec![paint(BOLD, format!("  {}", slot.name)), paint(DIM, age), paint(Style::new(), place)]
    };
    format!("\n{}\n", terminal::table(&slots.iter().map(row).collect::<Vec<_>>()))
}

pub(super) fn refusal(reason: &str) -> String {
    wrap(&paint(CAUTION.effects(Effects::new()), sentence(reason)), "", "")
}

/// Errors are worded to follow `error:`. Shown alone, they need a capital and a full stop.
pub(super) fn sentence(clause: &str) -> String {
    gamebook_core::text::capitalized(clause) + "."
}

pub(super) fn help(is_trial: bool) -> String {
    let choosing = [("1, 2, …", "", "take that choice; the start of its label works too")];
    let rows = choosing.into_iter().chain(command::words(is_trial)).map(|(word, argument, job)| {
        wrap(
            job,
            &format!("  {}", paint(BOLD, format!("{:<13}", format!("{word} {argument}")))),
            &" ".repeat(15),
        )
    });
    format!("\n{}\n", rows.collect::<String>())
}
