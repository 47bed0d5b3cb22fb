//! `gamebook-print`.

use std::error::Error;
use std::path::PathBuf;

use gamebook_core::{Book, Diagnostic, GameError, Setup};
use gamebook_print::{Numbers, PaperEdition, PaperError, PaperOptions, TypesetError, TypesetOptions};

implements!(Numbers: [Clone + Default + Eq]);
implements!(PaperEdition: []);
implements!(PaperError: [Clone + Error + From<GameError>]);
implements!(PaperOptions, TypesetOptions: [Clone + Default]);
implements!(TypesetError: [Clone + Error]);

signatures! {
    Numbers::from_json => fn(&str) -> Result<Numbers, PaperError>;
    Numbers::to_json => fn(&Numbers) -> String;

    PaperEdition::new => fn(&Book, &PaperOptions) -> Result<PaperEdition, PaperError>;
    PaperEdition::warnings => fn(&PaperEdition) -> &[Diagnostic];
    PaperEdition::numbers => fn(&PaperEdition) -> &Numbers;
    PaperEdition::section_of => fn(&PaperEdition, &str) -> Option<u32>;
    PaperEdition::typst => fn(&PaperEdition, &TypesetOptions) -> String;

    PaperError::Game => fn(GameError) -> PaperError;
    PaperError::Book => fn(Diagnostic) -> PaperError;
    PaperError::BadNumbers => fn(String) -> PaperError;

    PaperOptions::setup => fn(PaperOptions, Setup) -> PaperOptions;
    PaperOptions::seed => fn(PaperOptions, u64) -> PaperOptions;
    PaperOptions::numbers => fn(PaperOptions, Numbers) -> PaperOptions;
    PaperOptions::renumber => fn(PaperOptions) -> PaperOptions;

    TypesetError::UnknownPaper => fn(String) -> TypesetError;
    TypesetError::Typst => fn(String) -> TypesetError;
    TypesetOptions::paper => fn(TypesetOptions, &str) -> Result<TypesetOptions, TypesetError>;
}

fields! {
    TypesetError::Font { path: PathBuf, reason: String }
    TypesetError::Picture { name: String, reason: String }
}

fn typeset_font(options: TypesetOptions, path: impl Into<PathBuf>) -> TypesetOptions {
    options.font(path)
}

#[cfg(feature = "pdf")]
mod pdf {
    use gamebook_print::{PaperEdition, Pdf, TypesetError, TypesetOptions};

    implements!(Pdf: [Clone]);

    signatures! {
        PaperEdition::pdf => fn(&PaperEdition, &TypesetOptions) -> Result<Pdf, TypesetError>;
        Pdf::bytes => fn(&Pdf) -> &[u8];
        Pdf::missing_characters => fn(&Pdf) -> &[char];
    }
}
