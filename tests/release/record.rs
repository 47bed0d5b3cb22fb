//! Records what a released program does. See README.md in this folder.

mod observe;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use observe::{calls_in, files_in, observe, run};

fn main() -> ExitCode {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, release] = &paths[..] else {
        eprintln!("usage: record-release PROGRAM FOLDER");
        return ExitCode::from(2);
    };
    let program = program.canonicalize().expect("the released program should exist");

    for call in calls_in(&release.join("prepare.txt")) {
        let output = run(&program, &call, &release.join("books"));
        assert!(output.status.success(), "{call}: {}", String::from_utf8_lossy(&output.stderr));
    }
    let books = files_in(&release.join("books"));
    for name in files_in(release).keys().filter(|name| name.ends_with(".calls")) {
        let mut recording = String::new();
        for call in calls_in(&release.join(name)) {
            recording += &format!("{}\n", observe(&program, &call, &books));
        }
        fs::write(release.join(name).with_extension("jsonl"), recording).unwrap();
    }
    ExitCode::SUCCESS
}
