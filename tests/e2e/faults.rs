//! What goes wrong around the program: no room, Ctrl-C, and links out of the book's folder.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rexpect::process::Signal;

use crate::support::{Desk, Ran};
use crate::terminal::{open, press};

const FORK: &str = "#a\nA fork.\n.b Left\n.c Right\n#b\nA bend.\n.c On\n#c\n@win";

#[test]
fn a_write_with_no_room_says_so_and_changes_nothing() {
    let writers = [
        "export a.book -o site",
        "export a.book --format jekyll -o blog",
        "export a.book --format web -o a.html",
        "export a.book --format epub -o a.epub",
        "export a.book --format typst -o a.typ",
        "convert a.book a.twee",
        "map a.book -o a.svg",
    ];
    let desk = Desk::with(&[("a.book", FORK)]);
    writers.iter().for_each(|writer| _ = desk.run(writer).exits(0));
    desk.run_typing("play a.book", "save\n").prints("Saved");
    desk.write("a.book", FORK.replace("fork", "crossing"));
    let before = files(&desk.path(""));
    for writer in writers.iter().chain(&["new attic"]) {
        with_no_room(&desk, writer, "").exits(2).warns("can't write").warns("too large");
    }
    with_no_room(&desk, "play a.book", "1\nsave\nlook\n").exits(0).prints("Can't write");
    assert!(files(&desk.path("")) == before);
}

#[test]
fn a_game_that_cannot_be_saved_on_leaving_can_be_saved_elsewhere() {
    let desk = Desk::with(&[("a.book", FORK), ("data", "not a folder")]);
    let mut session = open(&desk, "play a.book");
    press(&mut session, "1\r", "A bend.");
    press(&mut session, "quit\r", "anyway");
    press(&mut session, "save ./kept.json\r", "Saved");
    desk.run("play a.book --load kept.json").exits(0).prints("A bend.");
}

#[test]
fn ctrl_c_leaves_one_whole_site_and_no_litter() {
    let chain = |word: &str| -> String {
        (1..2000)
            .map(|page| format!("#{page} {word} .{} On\n", page + 1))
            .chain(["#2000 End".into()])
            .collect()
    };
    let desk = Desk::with(&[("a.txt", &chain("Old"))]);
    desk.run("export a.txt -o out/site").exits(0);
    desk.write("a.txt", chain("New"));
    let mut export = desk.command("export a.txt -o out/site");
    let mut export = export.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while desk.list("out") == ["site"] && export.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    // On a busy machine the export can finish first, and must then leave the same.
    if export.try_wait().unwrap().is_none() {
        Command::new("sh").args(["-c", &format!("kill -INT {}", export.id())]).status().unwrap();
    }
    let status = export.wait().unwrap();
    assert!(status.signal() == Some(Signal::SIGINT as i32) || status.success(), "{status}");
    assert_eq!(desk.list("out"), ["site"]);
    let old = (1..2000).filter(|page| desk.read(&format!("out/site/{page}.html")).contains("Old")).count();
    assert!(old == 1999 || old == 0, "{old} pages are old");
}

#[test]
fn the_numbers_are_never_reached_through_a_link_out_of_the_folder() {
    let desk = Desk::with(&[("book/a.book", FORK), ("diary", "Dear diary")]);
    symlink("../diary", desk.path("book/a.numbers.json")).unwrap();
    for flag in ["", "--renumber"] {
        desk.run(&format!("export book/a.book --format typst -o a.typ {flag}")).exits(2).warns("leads out");
    }
    assert_eq!(desk.read("diary"), "Dear diary");
}

#[test]
fn pictures_are_never_copied_through_a_link_out_of_the_folder() {
    let desk = Desk::with(&[
        ("a.book", "#a\n![A hill](art/hill.svg)"),
        ("art/hill.svg", "<svg/>"),
        ("copy/notes", ""),
        ("private/diary", ""),
    ]);
    symlink("../private", desk.path("copy/art")).unwrap();
    desk.run("convert a.book copy/a.book").exits(2).warns("leads out");
    assert_eq!(desk.list("private"), ["diary"]);
    desk.run("convert a.book fresh/a.book").exits(0);
    desk.run("convert a.book b.book").exits(0);
}

#[test]
fn a_file_that_cannot_be_kept_is_not_replaced() {
    // The longest name that a file can have leaves no room for a copy's ending.
    let name = format!("{}.book", "a".repeat(250));
    let desk = Desk::with(&[("a.book", FORK), (&name, "Mine")]);
    desk.run(&format!("convert a.book {name}")).exits(2).warns("can't be kept");
    assert_eq!((desk.read(&name), desk.list("").len()), ("Mine".into(), 2));
}

#[test]
fn a_kept_copy_is_as_private_as_the_original() {
    let desk = Desk::with(&[("a.book", FORK), ("diary.book", "Dear diary")]);
    fs::set_permissions(desk.path("diary.book"), fs::Permissions::from_mode(0o600)).unwrap();
    desk.run("convert a.book diary.book").exits(0);
    assert_eq!(fs::metadata(desk.path("diary.book.bak")).unwrap().permissions().mode() & 0o777, 0o600);
}

/// Runs the program where no file may hold a byte.
fn with_no_room(desk: &Desk, arguments: &str, input: &str) -> Ran {
    let program = desk.command(arguments);
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -f 0; exec "$0" "$@""#]).arg(program.get_program()).args(program.get_args());
    shell.current_dir(desk.path("")).env("GAMEBOOK_DATA_DIR", desk.path("data"));
    Ran::of(shell, input)
}

fn files(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => [(path.to_owned(), fs::read(path).unwrap())].into(),
    }
}
