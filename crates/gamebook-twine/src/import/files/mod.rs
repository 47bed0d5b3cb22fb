//! The files that hold Twine stories.

pub(super) mod html;
pub(super) mod twee;
