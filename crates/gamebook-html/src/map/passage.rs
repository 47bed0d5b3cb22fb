//! A page's text, with each branch of an `@if` set apart under its condition.

use gamebook_core::Page;
use gamebook_core::script::{Line, Name};
use gamebook_core::source::Span;

#[derive(Clone, Debug)]
pub(super) enum Part {
    Text(String),
    /// A branch begins, with a heading such as `if lamp`.
    Branch(String),
    EndOfBranch,
}

pub(super) fn of_page(page: &Page) -> Vec<Part> {
    parts(page.lines())
}

fn parts(lines: &[Line]) -> Vec<Part> {
    let (mut all, mut prose) = (Vec::new(), Vec::new());
    for line in lines {
        if let Line::Prose(_) | Line::Break = line {
            prose.push(line.clone());
        } else if let Line::If(branches) = line {
            let inner: Vec<_> = branches.iter().map(|branch| parts(&branch.lines)).collect();
            // Branches with no text matter only as the ones that a later branch passes over.
            let Some(last) = inner.iter().rposition(|parts| !parts.is_empty()) else { continue };
            all.extend(text(std::mem::take(&mut prose)));
            for (index, (branch, parts)) in branches.iter().zip(inner).enumerate().take(last + 1) {
                all.push(Part::Branch(match &branch.condition {
                    Some(condition) if index == 0 => format!("if {condition}"),
                    Some(condition) => format!("else if {condition}"),
                    None => "else".to_owned(),
                }));
                all.extend(parts);
                all.push(Part::EndOfBranch);
            }
        }
    }
    all.extend(text(prose));
    all
}

fn text(prose: Vec<Line>) -> Option<Part> {
    let text = Page::from_script(Name::new("", Span::default()), None, prose).text();
    (!text.is_empty()).then_some(Part::Text(text))
}
