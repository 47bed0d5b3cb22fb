//! `gamebook-cli` and `gamebook-samples`.

use std::ffi::OsString;

use gamebook_samples::Sample;

implements!(Sample: []);

signatures! {
    gamebook_samples::all => fn() -> &'static [Sample];
    gamebook_samples::find => fn(&str) -> Option<&'static Sample>;
    Sample::name => fn(&Sample) -> &'static str;
    Sample::blurb => fn(&Sample) -> &'static str;
    Sample::main_file => fn(&Sample) -> &'static str;
    Sample::files => fn(&Sample) -> &'static [(&'static str, &'static [u8])];
}

fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    gamebook_cli::run(arguments)
}
