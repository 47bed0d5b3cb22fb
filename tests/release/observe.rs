//! Makes one call of a program, and notes what a user could rely on. The recorder and the tests share
//! this, so that they look at the same things.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

/// Files by their paths, which have `/` between their parts on every system.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn files_in(folder: &Path) -> Files {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            for (path, bytes) in files_in(&entry.path()) {
                files.insert(format!("{name}/{path}"), bytes);
            }
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// The lines of a `.calls` file that are neither blank nor comments.
pub fn calls_in(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect()
}

/// Makes a call in a folder. A call is its arguments, and then perhaps ` < ` and typed lines parted by `;`.
pub fn run(program: &Path, call: &str, folder: &Path) -> Output {
    let (arguments, typed) = call.split_once(" < ").unwrap_or((call, ""));
    let data = tempfile::tempdir().unwrap();
    let mut input = tempfile::tempfile().unwrap();
    for line in typed.split_terminator(';') {
        writeln!(input, "{line}").unwrap();
    }
    input.rewind().unwrap();
    Command::new(program)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("GAMEBOOK_DATA_DIR", data.path())
        .env("NO_COLOR", "1")
        .stdin(input)
        .output()
        .unwrap()
}

/// Makes a call beside a fresh copy of the books, and gives its exit code, its output and what it wrote.
pub fn observe(program: &Path, call: &str, books: &Files) -> Value {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in books {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let output = run(program, call, folder.path());
    let printed = String::from_utf8(output.stdout).unwrap();

    let mut seen = json!({ "call": call, "code": output.status.code() });
    if call.contains("--json") {
        seen["lines"] = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    } else if call.contains("--packed") {
        seen["text"] = json!(printed);
    } else if call.contains("--help") {
        seen["flags"] = json!(flags_in(&printed));
    }
    for (name, bytes) in files_in(folder.path()) {
        if books.get(&name) != Some(&bytes) && is_promised(&name) {
            seen["files"][&name] = describe(&name, &bytes);
        }
    }
    seen
}

fn flags_in(help: &str) -> BTreeSet<&str> {
    let mut flags = BTreeSet::new();
    for line in help.lines() {
        let words = line.split([' ', ',']).filter(|word| !word.is_empty());
        flags.extend(words.take_while(|word| word.starts_with('-') && word.len() > 1));
    }
    flags
}

/// The names of pictures and of the program's own hidden files may change.
fn is_promised(path: &str) -> bool {
    !path.split('/').any(|part| part.starts_with('.') || part.starts_with("picture-"))
}

fn describe(name: &str, bytes: &[u8]) -> Value {
    let text = String::from_utf8_lossy(bytes);
    if name.ends_with(".numbers.json") {
        serde_json::from_slice(bytes).unwrap()
    } else if name.ends_with(".epub") {
        describe_epub(bytes)
    } else if name.ends_with(".opf") {
        let element = text.split_once("<dc:identifier").unwrap().1;
        json!({ "identifier": element.split(['>', '<']).nth(1) })
    } else {
        // A page's links show that its name still stands for the same place in the story.
        let addresses = text.split("href=\"").skip(1).filter_map(|rest| rest.split(['"', '#']).next());
        let links: BTreeSet<_> = addresses.filter(|address| address.ends_with("html")).collect();
        json!({ "links": links })
    }
}

fn describe_epub(bytes: &[u8]) -> Value {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = json!({});
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).unwrap();
        let name = String::from_utf8(part.name_raw().to_vec()).unwrap();
        if name.ends_with(".xhtml") || name.ends_with(".opf") {
            let mut contents = Vec::new();
            part.read_to_end(&mut contents).unwrap();
            parts[&name] = describe(&name, &contents);
        }
    }
    parts
}
