//! The hidden folder where an export is put together.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::error::ExportError;
use crate::names::md5_hex;

/// A working folder beside the target, or failing that inside it. Dropping it deletes it.
///
/// Its name depends only on the target, so the next export clears what a killed one left.
pub(super) struct Stage {
    root: PathBuf,
    files: PathBuf,
    spare: PathBuf,
    /// Keeps a second export out. The system lets go of it when a process dies.
    _lock: File,
}

impl Stage {
    pub fn new(target: &Path) -> Result<Self, ExportError> {
        let root = make_root(target).map_err(ExportError::at(target))?;
        require_folder_or_nothing(&root)?;
        let lock = open_lock(&root.join("lock")).map_err(ExportError::at(&root))?;
        // Some network file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(ExportError::Busy(target.to_owned()));
        }
        let stage = Self { files: root.join("files"), spare: root.join("spare"), root, _lock: lock };
        for folder in [&stage.files, &stage.spare] {
            _ = fs::remove_dir_all(folder);
            fs::create_dir(folder).map_err(ExportError::at(folder))?;
        }
        // New files must get the group that they would get in the target.
        #[cfg(unix)]
        if let Ok(found) = fs::metadata(target) {
            use std::os::unix::fs::{MetadataExt, chown};
            _ = chown(&stage.files, None, Some(found.gid()));
            _ = fs::set_permissions(&stage.files, found.permissions());
        }
        Ok(stage)
    }

    /// Where the new files go.
    pub fn files(&self) -> &Path {
        &self.files
    }

    /// Where files go that are to be deleted.
    pub fn spare(&self) -> &Path {
        &self.spare
    }

    /// Whether the staged folder could take the target's place without anyone being the worse.
    pub fn can_replace(&self, target: &Path) -> bool {
        let is_in_use = std::env::current_dir().is_ok_and(|current| current.starts_with(target));
        !is_in_use && !self.root.starts_with(target) && owner(target) == owner(&self.files)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.root);
    }
}

pub(super) fn require_folder_or_nothing(path: &Path) -> Result<(), ExportError> {
    match fs::symlink_metadata(path) {
        Ok(found) if !found.is_dir() => Err(ExportError::InTheWay(path.to_owned())),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(ExportError::at(path)(error)),
        _ => Ok(()),
    }
}

fn make_root(target: &Path) -> io::Result<PathBuf> {
    let make = |root: PathBuf| match fs::create_dir(&root) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(root),
    };
    let inside = target.join(".gamebook-export");
    let (Some(parent), Some(name)) = (target.parent(), target.file_name()) else { return make(inside) };
    let beside = parent.join(format!(".gamebook-export-{}", &md5_hex(name.as_encoded_bytes())[..16]));
    if !target.exists() {
        fs::create_dir_all(parent)?;
        return make(beside);
    }
    if inside.exists() || !can_move_between(parent, target) {
        return make(inside);
    }
    make(beside).or_else(|_| make(inside))
}

fn open_lock(path: &Path) -> io::Result<File> {
    // `create_new` follows no link, and the second way only reads.
    File::create_new(path).or_else(|_| File::open(path))
}

/// Whether two folders are on one mount. Device numbers cannot tell, as a bind mount shares its own.
fn can_move_between(a: &Path, b: &Path) -> bool {
    // The system compares the mounts before it looks for the file.
    let absent = ".gamebook-export-absent";
    !fs::rename(a.join(absent), b.join(absent)).is_err_and(|error| error.kind() == ErrorKind::CrossesDevices)
        && identity(a).map(|(device, ..)| device) == identity(b).map(|(device, ..)| device)
}

fn owner(path: &Path) -> Option<(u32, u32)> {
    identity(path).map(|(_, user, group)| (user, group))
}

/// The device, user and group.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u32, u32)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|found| (found.dev(), found.uid(), found.gid()))
}

#[cfg(not(unix))]
fn identity(_: &Path) -> Option<(u64, u32, u32)> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_export_is_kept_out() {
        let scratch = tempfile::tempdir().unwrap();
        let target = scratch.path().join("site");
        let first = Stage::new(&target).unwrap();
        assert!(matches!(Stage::new(&target), Err(ExportError::Busy(_))));
        assert!(first.files().is_dir());
    }

    #[test]
    fn what_a_killed_export_left_is_cleared() {
        let scratch = tempfile::tempdir().unwrap();
        let target = scratch.path().join("site");
        let left = make_root(&target).unwrap().join("files");
        fs::create_dir(&left).unwrap();
        fs::write(left.join("1.html"), "half a pa").unwrap();
        let stage = Stage::new(&target).unwrap();
        assert_eq!(fs::read_dir(stage.files()).unwrap().count(), 0);
        drop(stage);
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    }
}
