//! The Jekyll export's files. `tests/outside` at the root has Jekyll build them.

use std::fs;

use gamebook_html::{ExportError, JekyllOptions, write_jekyll};

use crate::{chain, files, names};

#[test]
fn one_name_leaves_another_alone() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("_config.yml"), "").unwrap();
    for (name, ids) in [("a", &["1", "2"][..]), ("b", &["1"]), ("a", &["3"])] {
        write_jekyll(&chain(ids, ""), scratch.path(), &JekyllOptions::new(name)).unwrap();
    }
    let expected = [
        "_config.yml",
        "_includes/maze/a/3_div.txt",
        "_includes/maze/b/1_div.txt",
        "pages/a/3.md",
        "pages/a/gamebook.css",
        "pages/a/index.html",
        "pages/b/1.md",
        "pages/b/gamebook.css",
        "pages/b/index.html",
    ];
    assert_eq!(names(scratch.path()), expected);
}

fn first_page(options: JekyllOptions) -> Result<String, ExportError> {
    let scratch = tempfile::tempdir().unwrap();
    write_jekyll(&chain(&["1"], ""), scratch.path(), &options)?;
    Ok(files(scratch.path()).remove("pages/a/1.md").unwrap())
}

#[test]
fn front_matter_is_read_however_it_was_saved() {
    for text in ["layout: page\nlang: fr", "\u{FEFF}---\r\nlayout: page\r\nlang: fr\r\n---\r\n"] {
        let page = first_page(JekyllOptions::new("a").front_matter(text)).unwrap();
        assert!(page.starts_with("---\npermalink: /pages/a/1.html\nlayout: page\nlang: fr\n---\n"), "{page}");
    }
}

#[test]
fn only_a_key_at_the_top_counts() {
    let text = "seo:\n  permalink: x\n  lang: fr\ntags: [lang, permalink]\nkind: permalink\n# Ours\nblurb: |\n  ---\n  Hi\n";
    let page = first_page(JekyllOptions::new("a").front_matter(text)).unwrap();
    assert!(
        page.starts_with(&format!("---\npermalink: /pages/a/1.html\nlang: \"en\"\n{text}---\n")),
        "{page}"
    );
}

#[test]
fn unusable_front_matter_and_names_are_refused() {
    for (text, expected) in [
        ("a: b\npermalink: /x", 2),
        ("---\na: b\n---\nc: d", 4),
        ("Dear reader", 1),
        ("a: b\nc: [d", 2),
        ("a: b\nc: d: e", 2),
        ("{a: b}", 1),
        ("- a", 1),
    ] {
        let result = first_page(JekyllOptions::new("a").front_matter(text));
        assert!(matches!(result, Err(ExportError::BadFrontMatter { line, .. }) if line == expected));
    }
    for name in ["", "..", "../x", "a\\b"] {
        assert!(matches!(first_page(JekyllOptions::new(name)), Err(ExportError::BadName(_))));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_not_written_through() {
    let [site, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(other.path(), site.path().join("_includes")).unwrap();
    let result = write_jekyll(&chain(&["1"], ""), site.path(), &JekyllOptions::new("a"));
    assert!(matches!(result, Err(ExportError::InTheWay(_))));
    assert_eq!(names(site.path()), [""; 0]);
}
