//! Twine in and Twee out, through `gamebook-formats`, so that each case can be written as a `.book`.

mod import;
mod twee;
