//! Holds the workspace to what it has released. See README.md in this folder.

mod api;
mod features;
mod observe;
mod replay;
