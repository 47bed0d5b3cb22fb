//! File names that are safe, and distinct, on every file system and in an address.

use md5::{Digest, Md5};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

const LONGEST_PLAIN: usize = 64;
const LONGEST_HINT: usize = 32;
/// In a key, parts a page's id from the state for which it is written.
pub(crate) const STATE_MARK: char = '\0';

/// A file name, less its extension, for each of these distinct keys.
pub(crate) fn stems(keys: &[&str], secret: Option<&str>) -> Vec<String> {
    if let Some(secret) = secret {
        return keys.par_iter().map(|key| md5_hex(format!("{secret}{key}").as_bytes())).collect();
    }
    let mut spellings = FxHashMap::<String, u32>::default();
    if keys.iter().any(|key| key.contains(char::is_uppercase)) {
        for key in keys {
            *spellings.entry(key.to_ascii_lowercase()).or_default() += 1;
        }
    }
    // Where case is ignored, `A` and `a` are one file. The lower-case one keeps the name.
    let clashes = |key: &str| key.contains(char::is_uppercase) && spellings[&key.to_ascii_lowercase()] > 1;
    keys.iter()
        .map(|key| if clashes(key) || key.eq_ignore_ascii_case("index") { coded(key) } else { stem(key) })
        .collect()
}

/// The key itself if any system can name a file so, and otherwise a stand-in.
pub(crate) fn stem(key: &str) -> String {
    let is_plain = key.len() <= LONGEST_PLAIN
        && key.starts_with(|first: char| first.is_ascii_alphanumeric())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
        && !key.contains("--")
        && !is_windows_device(key);
    if is_plain { key.to_owned() } else { coded(key) }
}

/// The id in a key.
pub(crate) fn id_in(key: &str) -> &str {
    key.split_once(STATE_MARK).map_or(key, |(id, _)| id)
}

/// A hint of the key, then its hash. No plain name has the `--` between them.
fn coded(key: &str) -> String {
    let words: Vec<_> =
        id_in(key).split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut hint = if words.is_empty() { "page".to_owned() } else { words.join("-").to_ascii_lowercase() };
    hint.truncate(LONGEST_HINT);
    format!("{}--{}", hint.trim_end_matches('-'), &md5_hex(key.as_bytes())[..16])
}

fn is_windows_device(key: &str) -> bool {
    matches!(
        key.to_ascii_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

pub(crate) fn md5_hex(bytes: &[u8]) -> String {
    format!("{:032x}", u128::from_be_bytes(Md5::digest(bytes).into()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn ordinary_ids_are_their_own_names() {
        let ids = ["1", "0", "Cellar", "old_mill-2", "console"];
        assert_eq!(stems(&ids, None), ids);
    }

    #[test]
    fn awkward_ids_keep_a_hint() {
        let stems = stems(&["a", "A", "../x", "Index", "CON", "洞窟"], None);
        let hints: Vec<_> = stems.iter().map(|stem| stem.split_once("--").map(|(hint, _)| hint)).collect();
        assert_eq!(hints, [None, Some("a"), Some("x"), Some("index"), Some("con"), Some("page")]);
        assert_eq!(stems[1], "a--7fc56270e7a70fa8");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn names_are_safe_and_distinct(ids in prop::collection::btree_set("[aA_. /-]{1,3}|(?i-u:index|nul)|.{1,90}", 1..40)) {
            // An id may also be spelt like the name that another id is given.
            let ids: BTreeSet<_> = ids.iter().map(|id| coded(id)).chain(ids.iter().cloned()).collect();
            let stems = stems(&ids.iter().map(String::as_str).collect::<Vec<_>>(), None);
            let folded: BTreeSet<_> = stems.iter().map(|stem| stem.to_lowercase()).collect();
            prop_assert_eq!(folded.len(), ids.len());
            for stem in folded {
                prop_assert!(stem.len() <= 64 && stem != "index" && stem != "nul" && !stem.starts_with(['_', '-']));
                prop_assert!(stem.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)));
            }
        }
    }
}
