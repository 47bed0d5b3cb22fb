//! Writes a file so that a crash or a full disk leaves the old one whole.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use gamebook_print::EXPORT_MARK;

use crate::failure::{Failure, Result};
use crate::{interrupt, scratch};

/// Writes a file's contents to it.
pub(crate) type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    write_after(path, bytes, || Ok(()))
}

/// Writes a file. `last_step` runs once the contents are safe on disk, just before they replace the old ones.
pub(crate) fn write_after(path: &Path, bytes: &[u8], last_step: impl FnOnce() -> io::Result<()>) -> Result {
    replace(path, &|file| file.write_all(bytes), last_step)
        .map_err(|cause| Failure::file("write", path, cause))
}

/// Writes a file where there is none.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> Result {
    if path.symlink_metadata().is_ok() {
        return Err(Failure::Call(format!("{} already exists, and was left as it is", path.display())));
    }
    let written = interrupt::deferred(path, |_| {
        io::Result::Ok(draft_beside(path, &|file| file.write_all(bytes))?.persist_noclobber(path)?)
    });
    written.map(drop).map_err(|cause| Failure::file("write", path, cause))
}

/// Writes an export of one file, in place of nothing but an earlier export, and gives its size.
pub(crate) fn write_export(path: &Path, fill: Fill) -> Result<usize> {
    if path.is_file() && !is_replaceable(path).map_err(|cause| Failure::file("read", path, cause))? {
        return Err(Failure::Call(format!(
            "{} is in the way, and no export wrote it; move it, or export to another file",
            path.display()
        )));
    }
    // Counted, since a pipe has no size to ask for afterwards.
    let size = Cell::new(0);
    replace(path, &|file| fill(&mut Counted { file, size: &size }), || Ok(()))
        .map_err(|cause| Failure::file("write", path, cause))?;
    Ok(size.get())
}

/// Whether the file is empty or has an export's mark. Most have it near the start, so that is read first.
fn is_replaceable(path: &Path) -> io::Result<bool> {
    let has_mark =
        |held: &[u8]| held.windows(EXPORT_MARK.len()).any(|window| window == EXPORT_MARK.as_bytes());
    let mut start = Vec::new();
    File::open(path)?.take(4096).read_to_end(&mut start)?;
    Ok(start.is_empty() || has_mark(&start) || has_mark(&fs::read(path)?))
}

fn replace(path: &Path, fill: Fill, last_step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, not replaced. For a folder, this gives the right error.
        return fill(&mut File::create(path)?);
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    interrupt::deferred(path, |is_cancelled| {
        let draft = draft_beside(&target, fill)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        if is_cancelled.load(Ordering::SeqCst) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        last_step()?;
        draft.persist(&target)?;
        Ok(())
    })
}

/// A file that holds the contents safely on disk, ready to be moved to `path`.
pub(crate) fn draft_beside(path: &Path, fill: Fill) -> io::Result<tempfile::NamedTempFile> {
    let draft = scratch::file_in(path.parent().unwrap_or(path))?;
    fill(&mut draft.as_file())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Adds up the bytes that are written.
struct Counted<'a> {
    file: &'a mut dyn Write,
    size: &'a Cell<usize>,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|written| self.size.update(|size| size + written))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_export_replaces_the_last_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.html");
        let first = "a".repeat(2 << 20) + EXPORT_MARK;
        let in_pieces =
            |file: &mut dyn Write| first.as_bytes().chunks(9000).try_for_each(|piece| file.write_all(piece));
        assert_eq!(write_export(&path, &in_pieces).ok(), Some(first.len()));

        let fill_disk =
            |file: &mut dyn Write| file.write_all(&[b'b'; 1 << 20]).and(Err(io::Error::other("no room")));
        assert!(write_export(&path, &fill_disk).is_err_and(|failure| failure.message().contains("no room")));
        assert!(fs::read_to_string(&path).unwrap() == first);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
