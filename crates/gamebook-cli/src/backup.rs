//! Writes a file in place of one that may be the user's own, and keeps that one beside it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use md5::{Digest, Md5};

use crate::failure::Result;
use crate::{atomic, terminal};

const SEAL: &str = "Made by gamebook, which replaces it unless it was edited. MD5:";

/// Writes a file, and says where the one that it replaces is kept.
///
/// Nothing is kept of a file that is empty, is the same as the new one, or has an unbroken [seal](sealed).
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let mut kept = None;
    let written = atomic::write_after(path, bytes, || {
        let keep_old = || {
            let old = fs::read(path)?;
            let is_worth_keeping = !old.is_empty() && old != bytes && !is_sealed(&old);
            is_worth_keeping.then(|| keep(path, &old)).transpose()
        };
        if path.exists() {
            kept = keep_old()
                .map_err(|cause| io::Error::other(format!("its old contents can't be kept: {cause}")))?;
        }
        Ok(())
    });
    if let Some(copy) = kept {
        terminal::note(&format!("the old {} is kept as {}", path.display(), copy.display()));
    }
    written
}

/// The text and a last line that holds its checksum, in a comment between `open` and `close`.
///
/// It is for output that can be made again, of which copies would only pile up.
pub(crate) fn sealed(mut text: String, [open, close]: [&str; 2]) -> String {
    if !text.ends_with('\n') {
        text.push('\n');
    }
    let seal = seal_of(text.as_bytes());
    text + &format!("{open} {seal} {close}\n")
}

fn seal_of(body: &[u8]) -> String {
    format!("{SEAL} {:032x}", u128::from_be_bytes(Md5::digest(body).into()))
}

fn is_sealed(file: &[u8]) -> bool {
    let file = file.trim_ascii_end();
    let Some(line_end) = file.iter().rposition(|&byte| byte == b'\n') else { return false };
    let (body, comment) = file.split_at(line_end + 1);
    let comment = String::from_utf8_lossy(comment);
    let words = comment.split_once(' ').and_then(|(_, rest)| rest.rsplit_once(' '));
    words.is_some_and(|(words, _)| words == seal_of(body))
}

/// Copies `old` to the first free one of `NAME.bak`, `NAME.2.bak` and so on, unless one holds it already.
fn keep(path: &Path, old: &[u8]) -> io::Result<PathBuf> {
    let mut copy = path.with_added_extension("bak");
    for number in 2.. {
        let Ok(found) = copy.symlink_metadata() else { break };
        if found.is_file() && found.len() == old.len() as u64 && fs::read(&copy).is_ok_and(|held| held == old)
        {
            return Ok(copy);
        }
        copy = path.with_added_extension(format!("{number}.bak"));
    }
    let draft = atomic::draft_beside(&std::path::absolute(path)?, &|file| file.write_all(old))?;
    take_after(draft.as_file(), path)?;
    draft.persist_noclobber(&copy)?;
    Ok(copy)
}

/// A copy is as private as the original, and shows when that was last changed.
fn take_after(copy: &File, original: &Path) -> io::Result<()> {
    let original = fs::metadata(original)?;
    copy.set_modified(original.modified()?)?;
    copy.set_permissions(original.permissions())
}
