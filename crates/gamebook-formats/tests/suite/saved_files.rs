//! A file as people really save it reads like a clean one.

use gamebook_formats::Reader;

use crate::{clean, mistakes};

const BOOKS: &[(&str, &str)] = &[
    (
        "a.book",
        "@item clé\n#café Fermé\nHélas,\nc'est fermé.\n\nDéjà.\n.côté Réessayer @gain clé\n#côté\nLà.\n",
    ),
    ("a.txt", "Été\n#1 Le café est fermé, hélas.\n.2 Réessayer à côté\n#2 Déjà parti.\n"),
    (
        "a.json",
        "{\"café\": {\"text\": \"Fermé, hélas.\",\n\"next\": [[\"côté\", \"Réessayer\"]]},\n\"côté\": {\"text\": \"Déjà.\", \"next\": []}}\n",
    ),
    ("a.twee", ":: Start\nFermé,\nhélas.\n\n[[Réessayer->côté]]\n\n:: côté [x] {\"size\":\"1,1\"}\nDéjà.\n"),
];

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_ordinary_way_of_saving_gives_the_same_book() {
    for (name, text) in BOOKS {
        let marked = format!("\u{FEFF}{text}");
        let ways: [Vec<u8>; _] = [
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked.replace('\n', "\r\n"), u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \t\n").into(),
            text.trim_end().into(),
            text.replace('é', "e\u{301}").into(),
            format!("{text}\x1A").into(),
            text.replace('\n', "\x1B[0m\n\x1B[1;32m").into(),
            text.replace('\n', "\n\u{200B}").into(),
        ];
        for (index, bytes) in ways.into_iter().enumerate() {
            let reading = Reader::new().read_bytes(name, bytes);
            assert!(reading.diagnostics().is_empty(), "{name}, way {index}");
            assert_eq!(reading.book().pages(), clean(name, text).pages(), "{name}, way {index}");
        }
    }
}

#[test]
fn a_legacy_encoding_is_guessed_with_a_warning_unless_it_is_named() {
    for (name, text) in BOOKS {
        let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
        let guessed = Reader::new().read_bytes(name, latin1.clone());
        assert!(guessed.diagnostics()[0].message().contains("windows-1252"));
        assert_eq!(guessed.into_book().unwrap().pages(), clean(name, text).pages());
        assert!(Reader::new().encoding("latin-1").unwrap().read_bytes(name, latin1).diagnostics().is_empty());
    }
    assert!(Reader::new().encoding("klingon").is_err());
}

#[test]
fn one_stray_byte_leaves_the_other_accents_alone() {
    let reading = Reader::new().read_bytes("a.txt", ["#1 été à côté ".as_bytes(), b"\x92"].concat());
    assert_eq!(reading.book().pages()[0].text(), "été à côté \u{FFFD}");
    assert_eq!(reading.diagnostics().len(), 1);
}

#[test]
fn a_title_may_start_as_a_binary_file_does() {
    for title in ["GIFTS", "BMX Summer", "MZ", "ID3", "%!", "<html>"] {
        assert_eq!(clean("a.txt", &format!("{title}\n#1 Hello")).title(), Some(title));
    }
}

#[test]
fn a_terminal_code_that_is_never_closed_loses_no_page() {
    assert_eq!(clean("a.txt", "#1 a\x1B[0m \x1B]\n.2 b\x1B\n#2 c").len(), 2);
}

#[test]
fn a_binary_file_is_named_for_what_it_is() {
    for (bytes, kind) in [
        (&b"PK\x03\x04..word/"[..], ".docx"),
        (b"{\\rtf1 #1 a}", ".rtf"),
        (b"%PDF-1.7", "PDF"),
        (b"#1 \0\0\0\x01\x02", "binary"),
    ] {
        assert_eq!(mistakes("a.txt", bytes), ["1:1 syntax"]);
        assert!(Reader::new().read_bytes("a.txt", bytes).diagnostics()[0].message().contains(kind));
    }
}
