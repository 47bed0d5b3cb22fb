//! `unwinnable`: the book has a winning ending, and no reader can reach one.

use gamebook_core::compiled::EndingCode;
use gamebook_core::{Code, Diagnostic, Outcome};

use super::explored::Explored;
use crate::graph::Terminal;
use crate::outcomes::Outcomes;

/// `excused` marks the pages behind a misspelt link, which is reported as the cause instead.
pub(super) fn check(explored: &Explored, outcomes: &Outcomes, excused: &[bool]) -> Option<Diagnostic> {
    if outcomes.are_guessed() || !explored.graph.is_complete() {
        return None;
    }
    let endings = &explored.book.program().endings;
    let wins = |ending: &&EndingCode| outcomes.of(ending) == Outcome::Win;
    let is_won = |(terminal, _): (Terminal, _)| {
        terminal.outcome(explored.book.program(), outcomes) == Some(Outcome::Win)
    };
    if explored.graph.terminals().any(is_won)
        || endings.iter().filter(wins).any(|ending| excused[ending.page])
    {
        return None;
    }
    let page = explored.page(endings.iter().find(wins)?.page);
    let message = format!(
        "no reader can win: neither page `{}` nor any other winning ending can be reached",
        page.id()
    );
    let help = "look at the links and conditions on the way to it";
    Some(explored.book.diagnostic(Code::Unwinnable, page.span(), message).with_help(help).on_page(page.id()))
}
