//! `--format typst` and `--format pdf`.

use std::path::PathBuf;

use clap::Args;
use gamebook_print::{PaperEdition, TypesetOptions};

use crate::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Typesetting (pdf, typst)")]
pub(super) struct TypesetArgs {
    /// The paper's size: a4, a5, a6, b5, letter, half-letter or 6x9 [default: a5]
    #[arg(long, value_name = "SIZE")]
    pub(super) paper: Option<String>,
    /// pdf: a font file, or a folder of them, for characters that the built-in fonts lack; may be repeated
    #[arg(long, value_name = "PATH")]
    pub(super) font: Vec<PathBuf>,
}

impl TypesetArgs {
    pub(super) fn options(&self) -> Result<TypesetOptions> {
        let mut options = TypesetOptions::default();
        for font in &self.font {
            options = options.font(font);
        }
        if let Some(size) = &self.paper {
            options = options.paper(size).map_err(|error| Failure::Call(error.to_string()))?;
        }
        Ok(options)
    }
}

#[cfg(feature = "pdf")]
pub(super) fn pdf(edition: &PaperEdition, options: &TypesetOptions) -> Result<Vec<u8>> {
    let pdf = edition.pdf(options).map_err(|error| Failure::Call(error.to_string()))?;
    if let missing @ [_, ..] = pdf.missing_characters() {
        let listed: Vec<_> =
            missing.iter().take(20).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        let count = crate::terminal::count(missing.len(), "character");
        crate::terminal::note(&format!(
            "no font has a glyph for {count}: {}; install a font that does, or name one with `--font`",
            listed.join(", ")
        ));
    }
    Ok(pdf.bytes().to_vec())
}

#[cfg(not(feature = "pdf"))]
pub(super) fn pdf(_: &PaperEdition, _: &TypesetOptions) -> Result<Vec<u8>> {
    let message = "this gamebook was built without PDF. Install it again with `cargo install --features pdf --path crates/gamebook-cli`, \
        or export with `--format typst` and run `typst compile` on the result";
    Err(Failure::Call(message.into()))
}
