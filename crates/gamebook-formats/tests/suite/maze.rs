use gamebook_core::Outcome;

use crate::{clean, mistakes, outline};

#[test]
fn reads_ids_targets_titles_and_outcomes() {
    let book = clean(
        "maze",
        r#"{"gate": {"text": "a\r\nb\n\nc", "next": [[0, "In"]], "title": "Gate"}, "0": {"text": "d", "next": [], "outcome": "win"}}"#,
    );
    assert_eq!(outline(&book), "gate: a\nb\n\nc > 0 In; 0: d");
    assert_eq!(book.start().unwrap().title(), Some("Gate"));
    assert_eq!(book.page("0").unwrap().outcome(), Some(Outcome::Win));
}

#[test]
fn escaped_accents_are_composed_too() {
    let book = clean(
        "a.json",
        r#"{"1": {"text": "", "next": [["cafe\u0301", "In"]]}, "café": {"text": "", "next": []}}"#,
    );
    assert!(book.page(book.pages()[0].choice(1).unwrap().target()).is_some());
}

#[test]
fn every_mistake_is_reported_with_its_place() {
    let pages = [
        r#""1": {"text": "a", "next": [["2"]]}"#,
        r#""1": {"text": "b", "next": []}"#,
        r#""2": {"text": "c"}"#,
        r#""3": {"text": "d", "nxet": [], "colour": 1}"#,
        r#""4": {"text": 5, "next": [], "outcome": "draw"}"#,
        r#""5": []"#,
    ];
    let expected = [
        "2:29 syntax",
        "3:1 duplicate-page",
        "4:1 near-miss",
        "5:20 near-miss",
        "5:32 unused",
        "6:15 syntax",
        "6:41 syntax",
        "7:6 syntax",
    ];
    assert_eq!(mistakes("a.json", format!("{{\n{}\n}}", pages.join(",\n"))), expected);
}

#[test]
fn broken_json_is_one_error_at_its_place() {
    assert_eq!(mistakes("a.json", "{\"é\": {\"text\": \"\", \"next\": []},\n}"), ["2:1 syntax"]);
    assert_eq!(mistakes("a.json", "[]"), ["1:1 syntax"]);
    assert_eq!(mistakes("a.json", format!("{{\"1\": {}", "[".repeat(100_000))).len(), 1);
}

#[test]
fn json_pasted_with_its_markdown_fence_is_told_to_lose_it() {
    let reading = gamebook_formats::Reader::new().read_bytes("a.json", "```json\n{}\n```");
    assert!(reading.diagnostics()[0].help().unwrap().contains("backticks"));
}
