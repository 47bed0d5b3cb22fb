//! A file of an export, before it is put in a folder or an archive.

pub(crate) struct File {
    /// Safe on every system, with no folder in it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}
