//! Prints the first 250 random books, a form feed after each, for tests that are not written in Rust.
//! With `--edited`, each book is followed by an edit of it.

use gamebook_testing::{edited_book, random_book};

fn main() {
    let is_edited = std::env::args().any(|argument| argument == "--edited");
    for seed in 0..250 {
        if is_edited {
            let book = edited_book(seed);
            print!("{}\x0C{}\x0C", book.before, book.after);
        } else {
            print!("{}\x0C", random_book(seed));
        }
    }
}
