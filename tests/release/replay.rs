//! Makes each recorded call again with today's program, which must keep what the release promised.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::observe::{calls_in, files_in, observe};

/// Keys that must stay, though their values may change: wording, and how the work was done.
const FREE_VALUES: &[&str] =
    &["description", "error", "formula", "help", "message", "notes", "states", "subject"];
/// Lists that may gain members.
const GROWING_LISTS: &[&str] = &["commands", "findings", "flags", "items", "links"];
/// Lists that are sorted by a chance, so that rounding decides the order of equals.
const UNORDERED_LISTS: &[&str] = &["dooms", "endings", "killers"];
/// Calls whose figures are samples, bounds or the rubric's counts, of which only the keys are promised.
const FREE_FIGURES: &[&str] = &["simulate ", "--max-states", "--rubric"];

#[test]
fn games_play_the_same() {
    replay("play");
}

#[test]
fn saves_load_and_go_on_the_same() {
    replay("saves");
}

#[test]
fn sections_keep_their_numbers() {
    replay("numbers");
}

#[test]
fn pages_keep_their_names() {
    replay("pages");
}

#[test]
fn odds_are_the_same() {
    replay("solve");
}

#[test]
fn commands_keep_their_flags_exit_codes_and_keys() {
    replay("commands");
}

fn replay(topic: &str) {
    let release = Path::new(env!("CARGO_MANIFEST_DIR")).join("release/0.1.0");
    let books = files_in(&release.join("books"));
    let calls = calls_in(&release.join(format!("{topic}.calls")));
    let recording = fs::read_to_string(release.join(format!("{topic}.jsonl"))).unwrap();
    assert_eq!(calls.len(), recording.lines().count(), "every call should have its recording");

    let mut broken = Vec::new();
    for (call, line) in calls.iter().zip(recording.lines()) {
        let then: Value = serde_json::from_str(line).unwrap();
        let now = observe(Path::new(env!("CARGO_BIN_EXE_gamebook-e2e")), call, &books);
        let promise = Promise { holds_figures: !FREE_FIGURES.iter().any(|sign| call.contains(sign)) };
        if then["code"] != now["code"] {
            broken.push(format!("gamebook {call}\n  exited with {}, and now {}", then["code"], now["code"]));
        } else if let Err(difference) = promise.compare("", &then, &now) {
            broken.push(format!("gamebook {call}\n  {difference}"));
        }
    }
    assert!(broken.is_empty(), "{} calls differ from the release:\n{}", broken.len(), broken.join("\n"));
}

struct Promise {
    holds_figures: bool,
}

impl Promise {
    /// Names the first place at which `now` fails someone who relied on `then`. An object may gain keys.
    fn compare(&self, path: &str, then: &Value, now: &Value) -> Result<(), String> {
        let key = path.rsplit('/').next().unwrap_or_default();
        let is_kept = match (then, now) {
            _ if FREE_VALUES.contains(&key) || path.ends_with("/route/dice") => true,
            (Value::Object(then), Value::Object(now)) => {
                for (key, value) in then {
                    let path = format!("{path}/{key}");
                    self.compare(&path, value, now.get(key).ok_or(format!("{path} is gone"))?)?;
                }
                true
            }
            (Value::Array(then), Value::Array(now)) => return self.compare_lists(path, key, then, now),
            (Value::Number(then), Value::Number(now)) => {
                !self.holds_figures || (then.as_f64().unwrap() - now.as_f64().unwrap()).abs() < 1e-9
            }
            _ => then == now,
        };
        if is_kept { Ok(()) } else { Err(format!("{path} was {then}, and is now {now}")) }
    }

    fn compare_lists(&self, path: &str, key: &str, then: &[Value], now: &[Value]) -> Result<(), String> {
        let may_grow = GROWING_LISTS.contains(&key);
        // Any of the shortest routes will do, so only its length is held.
        if !path.ends_with("/route/choices") {
            for (index, member) in then.iter().enumerate() {
                let path = format!("{path}/{index}");
                if may_grow || UNORDERED_LISTS.contains(&key) {
                    if !now.iter().any(|other| self.compare(&path, member, other).is_ok()) {
                        return Err(format!("{path} was {member}, which is not in {}", Value::from(now)));
                    }
                } else if let Some(other) = now.get(index) {
                    self.compare(&path, member, other)?;
                }
            }
        }
        if may_grow || then.len() == now.len() {
            Ok(())
        } else {
            Err(format!("{path} had {} members, and now has {}", then.len(), now.len()))
        }
    }
}

#[test]
fn a_promise_allows_additions_and_nothing_else() {
    let then = r#"{"page": "a", "best": 0.5, "choices": ["x", "y"], "flags": ["-o"], "error": "no"}"#;
    for (old, new, is_kept) in [
        (r#""page""#, r#""more": 1, "page""#, true),
        (r#""-o""#, r#""-n", "-o""#, true),
        (r#""no""#, r#""never""#, true),
        (r#""a""#, r#""b""#, false),
        ("0.5", "0.500001", false),
        (r#""x", "y""#, r#""y", "x""#, false),
        (r#""x", "y""#, r#""x", "y", "z""#, false),
        (r#""-o""#, r#""-n""#, false),
        (r#""error""#, r#""fault""#, false),
    ] {
        let now = then.replace(old, new);
        let [then, now] = [then, &now].map(|text| serde_json::from_str(text).unwrap());
        assert_eq!(Promise { holds_figures: true }.compare("", &then, &now).is_ok(), is_kept, "{now}");
    }
}
