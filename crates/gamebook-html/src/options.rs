//! The options that a site, a Jekyll export and an e-book share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gamebook_core::Setup;
use gamebook_print::PaperEdition;

use crate::error::ExportError;

/// How to write a site. By default, files are named after ids and a missing page is an error.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SiteOptions {
    pub(crate) secret: Option<String>,
    pub(crate) missing: MissingPages,
    pub(crate) setup: Setup,
    pub(crate) by_hand: Option<Arc<PaperEdition>>,
    pub(crate) is_cancelled: Arc<AtomicBool>,
}

impl SiteOptions {
    /// Names each page by the MD5 of this secret followed by its id, so that no reader can guess
    /// an address. A crawler can still follow the links.
    pub fn secret(mut self, secret: impl Into<String>) -> Self {
        self.secret = Some(secret.into());
        self
    }

    /// Publishes the game with this scenario and these options. Its dice are not used.
    pub fn setup(mut self, setup: Setup) -> Self {
        self.setup = setup;
        self
    }

    /// Publishes this paper edition of the book, with a link for each section number. The reader
    /// rolls the dice and keeps the adventure sheet.
    pub fn by_hand(mut self, edition: PaperEdition) -> Self {
        self.by_hand = Some(Arc::new(edition));
        self
    }

    /// Has an export to a folder give up, with [`ExportError::Cancelled`], if this flag is set
    /// before its last file is ready.
    pub fn cancelled_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.is_cancelled = flag;
        self
    }

    /// Writes a "not written yet" page for each missing one.
    pub fn draft(mut self) -> Self {
        self.missing = MissingPages::StandIn;
        self
    }

    pub(crate) fn go_on(&self) -> Result<(), ExportError> {
        if self.is_cancelled.load(Ordering::Relaxed) { Err(ExportError::Cancelled) } else { Ok(()) }
    }
}

/// What becomes of a choice that leads to no page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum MissingPages {
    #[default]
    Refuse,
    StandIn,
}
