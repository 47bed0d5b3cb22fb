//! What an export replaces, and what it leaves alone.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use gamebook_core::script::Picture;
use gamebook_html::{ExportError, Report, SiteOptions, write_site};

use crate::{chain, files, names};

fn export(ids: &[&str], text: &str, folder: &Path) -> Result<Report, ExportError> {
    write_site(&chain(ids, text), folder, &SiteOptions::default())
}

#[test]
fn replaces_its_own_files_and_keeps_the_rest() {
    // A subfolder makes the export go file by file.
    for stranger in ["CNAME", "notes/plan.txt"] {
        let scratch = tempfile::tempdir().unwrap();
        let [site, fresh] = ["site", "fresh"].map(|name| scratch.path().join(name));
        let mut first = chain(&["1", "2", "Old"], "First.");
        let picture = Picture { media_type: "image/png", bytes: [0x89; 999].into() };
        first.header_mut().pictures.insert("map.png".into(), picture);
        write_site(&first, &site, &SiteOptions::default()).unwrap();
        fs::create_dir_all(site.join(stranger).parent().unwrap()).unwrap();
        fs::write(site.join(stranger), "Mine.").unwrap();
        fs::copy(site.join("2.html"), site.join("copy.html")).unwrap();

        export(&["1", "old", "3"], "Second.", &site).unwrap();
        export(&["1", "old", "3"], "Second.", &fresh).unwrap();
        let mut found = files(&site);
        assert_eq!(found.remove(stranger).unwrap(), "Mine.");
        assert!(found.remove("copy.html").unwrap().contains("First."));
        assert_eq!(found, files(&fresh));
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 2);
    }
}

#[test]
fn a_strangers_file_stops_the_export_and_nothing_changes() {
    let scratch = tempfile::tempdir().unwrap();
    let site = scratch.path().join("site");
    export(&["1", "2"], "First.", &site).unwrap();
    fs::write(site.join("3.html"), "Mine.").unwrap();
    let before = files(scratch.path());
    let error = export(&["1", "3"], "Second.", &site).unwrap_err();
    assert!(
        matches!(&error, ExportError::InTheWay(path) if path.ends_with("3.html")) && !error.is_book_fault()
    );
    assert_eq!(files(scratch.path()), before);
}

#[test]
fn a_cancelled_export_changes_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let site = scratch.path().join("site");
    export(&["1", "2"], "First.", &site).unwrap();
    let before = files(scratch.path());
    let options = SiteOptions::default().cancelled_by(Arc::new(true.into()));
    let cancelled = write_site(&chain(&["1", "3"], "Second."), &site, &options);
    assert!(matches!(cancelled, Err(ExportError::Cancelled)));
    assert_eq!(files(scratch.path()), before);
}

#[test]
fn no_id_escapes_the_folder_or_takes_the_cover() {
    let scratch = tempfile::tempdir().unwrap();
    let long = "x".repeat(999);
    let ids = ["../x", "index", "A", "a", "CON", &long, "é", "_a", ".a"];
    assert_eq!(export(&ids, "", &scratch.path().join("site")).unwrap().pages(), ids.len());
    let names = names(scratch.path());
    assert!(names.iter().all(|name| name.starts_with("site/")));
    assert_eq!(names.iter().filter(|name| name.ends_with(".html")).count(), ids.len() + 1);
}

#[cfg(unix)]
#[test]
fn never_writes_through_a_link() {
    let scratch = tempfile::tempdir().unwrap();
    let [site, other] = ["site", "other"].map(|name| scratch.path().join(name));
    export(&["1"], "Other.", &other).unwrap();
    fs::create_dir(&site).unwrap();
    std::os::unix::fs::symlink(other.join("1.html"), site.join("1.html")).unwrap();
    assert!(matches!(export(&["1"], "New.", &site), Err(ExportError::InTheWay(_))));
    export(&["2"], "New.", &site).unwrap();
    assert!(site.join("1.html").is_symlink() && files(&other)["1.html"].contains("Other."));
}

#[cfg(unix)]
#[test]
fn permissions_are_ordinary_and_the_folder_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let scratch = tempfile::tempdir().unwrap();
    let [site, ordinary] = ["site", "ordinary"].map(|name| scratch.path().join(name));
    fs::write(&ordinary, "").unwrap();
    fs::create_dir(&site).unwrap();
    fs::set_permissions(&site, fs::Permissions::from_mode(0o750)).unwrap();
    export(&["1"], "", &site).unwrap();
    assert_eq!((mode(&site), mode(&site.join("1.html"))), (0o750, mode(&ordinary)));
}

#[test]
fn only_an_unchanged_file_keeps_its_date() {
    let scratch = tempfile::tempdir().unwrap();
    let site = scratch.path().join("site");
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    let pages = ["1.html", "2.html"].map(|name| site.join(name));
    export(&["1", "2"], "", &site).unwrap();
    for page in &pages {
        fs::File::options().write(true).open(page).unwrap().set_modified(long_ago).unwrap();
    }
    export(&["1", "2", "3"], "", &site).unwrap();
    assert_eq!(pages.map(|page| fs::metadata(page).unwrap().modified().unwrap() == long_ago), [true, false]);
}

/// Each of its thousands of states runs a long loop.
fn treadmill() -> gamebook_core::Book {
    let source = "@stat day 0..9999 = 0\n@stat step 0..50000 = 0\n#mill\nDay {day}.\n.turn Work @set day += 1\n\
        #turn\n@set step += 1\n@if step < 50000\n@goto turn\n@end\n@set step = 0\n@goto mill";
    gamebook_formats::Reader::new().read_bytes("a.book", source).into_book().unwrap()
}

#[test]
fn unrolling_stops_when_it_is_cancelled_or_is_too_much_work() {
    let scratch = tempfile::tempdir().unwrap();
    let options = SiteOptions::default().cancelled_by(Arc::new(true.into()));
    assert!(matches!(write_site(&treadmill(), scratch.path(), &options), Err(ExportError::Cancelled)));
    let refused = write_site(&treadmill(), scratch.path(), &SiteOptions::default());
    assert!(matches!(refused, Err(ExportError::TooMuchWork)));
    assert_eq!(names(scratch.path()), [""; 0]);
}
