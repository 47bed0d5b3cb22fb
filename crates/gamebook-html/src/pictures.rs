//! Where a site keeps its pictures.

use std::collections::BTreeMap;

use gamebook_core::script::Picture;

use crate::file::File;
use crate::names::md5_hex;
use crate::svg;

/// A book's pictures, each in one file, named after its bytes so that a name gives nothing away.
pub(crate) struct Pictures<'a> {
    /// For each key, the name of its file.
    names: BTreeMap<&'a str, String>,
    files: BTreeMap<String, &'a Picture>,
}

impl<'a> Pictures<'a> {
    pub fn of(pictures: &'a BTreeMap<String, Picture>) -> Self {
        let (mut names, mut files) = (BTreeMap::new(), BTreeMap::new());
        for (key, picture) in pictures {
            let name =
                format!("picture-{}.{}", md5_hex(&picture.bytes), bitmap_extension(picture).unwrap_or("svg"));
            files.insert(name.clone(), picture);
            names.insert(key.as_str(), name);
        }
        Self { names, files }
    }

    /// An address that needs no escaping in HTML or Liquid.
    pub fn address(&self, key: &str) -> Option<&str> {
        self.names.get(key).map(String::as_str)
    }

    pub fn files(&self) -> impl Iterator<Item = File> {
        self.files.iter().map(|(name, picture)| match bitmap_extension(picture) {
            Some(_) => File::new(name, &*picture.bytes),
            None => File::new(name, svg::framed(&picture.bytes)),
        })
    }
}

fn bitmap_extension(picture: &Picture) -> Option<&'static str> {
    picture.media_type.strip_prefix("image/").filter(|kind| matches!(*kind, "png" | "jpeg" | "gif" | "webp"))
}
