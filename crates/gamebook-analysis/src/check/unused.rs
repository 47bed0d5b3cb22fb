//! `unused`: a name that nothing reads.
//!
//! A stat or item on the sheet is read by the reader, so it is unused only if no rule names it at all.

use gamebook_core::script::Name;
use gamebook_core::{Book, Code, Diagnostic};

pub(super) fn check(book: &Book, findings: &mut Vec<Diagnostic>) {
    let (header, program) = (book.header(), book.program());
    let mut report = |name: &Name, problem: &str, help: &str| {
        findings.push(
            book.diagnostic(Code::Unused, name.span, format!("`{}` {problem}", name.text)).with_help(help),
        );
    };
    for (variable, slot) in header.variables.iter().zip(&program.slots).filter(|(_, slot)| !slot.is_read) {
        if !slot.is_changed {
            report(&variable.name, "is declared, but no rule uses it", "use it on some page, or remove it");
        } else if !variable.is_shown() {
            report(&variable.name, "is set, but never tested or shown", "test it with `@if`, or remove it");
        }
    }
    for (option, _) in header
        .options
        .iter()
        .zip(&program.slots.raw[header.variables.len()..])
        .filter(|(_, slot)| !slot.is_read)
    {
        report(
            &option.name,
            "is an option that no rule reads",
            "use it in a start value or a condition, or remove it",
        );
    }
    for roll in &program.unused_rolls {
        report(roll, "is rolled, but never read", "test it with `@if`, or remove the roll");
    }
}
