//! The `gamebook` program.

/// A long book is many small values, which the system's allocator is far slower to make room for.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gamebook_cli::run(std::env::args_os()).into()
}
