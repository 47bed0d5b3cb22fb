//! The export mark. It stands here because every other crate that makes files depends on this one.

/// Stands in each export of one file, which is how a later export knows that it may replace it.
pub const EXPORT_MARK: &str = "Made with gamebook";
