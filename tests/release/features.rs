//! The cargo features of release 0.1.0.

use std::process::Command;

use serde_json::{Value, json};

#[test]
fn released_features_are_still_offered() {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version", "1"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();

    for (name, feature, is_default) in [
        ("gamebook-cli", "pdf", false),
        ("gamebook-html", "epub", true),
        ("gamebook-html", "map", true),
        ("gamebook-print", "pdf", false),
    ] {
        let features = &packages.iter().find(|package| package["name"] == name).unwrap()["features"];
        assert!(features.get(feature).is_some(), "{name} has lost its feature `{feature}`");
        if is_default {
            let defaults = features["default"].as_array().unwrap();
            assert!(defaults.contains(&json!(feature)), "`{feature}` is no longer a default of {name}");
        }
    }
}
