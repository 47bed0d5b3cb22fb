//! `gamebook serve`

use std::net::{Ipv4Addr, TcpListener};

use clap::Args;

use crate::args::{BookArg, BudgetArg, LanguageArg};
use crate::failure::{Failure, Result};
use crate::preview;
use crate::terminal::{self, BOLD, paint};

const USUAL_PORT: u16 = 8400;

/// Preview a book in a browser, and see each edit as you save it
#[derive(Args)]
#[command(after_help = "Examples:
  gamebook serve story.book
  gamebook serve story.book --port 9000")]
pub(crate) struct Serve {
    #[command(flatten)]
    book: BookArg,
    /// The port on this computer; 0 picks a free one [default: 8400, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    budget: BudgetArg,
}

impl Serve {
    pub(crate) fn run(self) -> Result {
        let states = preview::follow(self.book, self.language, self.budget)?;
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = self.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
        let listener = listener.map_err(|cause| {
            Failure::Call(format!(
                "can't listen on port {}: {cause}; try another `--port`",
                self.port.unwrap_or(USUAL_PORT)
            ))
        })?;
        let address = paint(BOLD, format!("http://{}/", listener.local_addr()?));
        terminal::print(&format!(
            "Open {address} in a browser. It updates whenever you save. Ctrl-C stops.\n"
        ))?;
        Ok(preview::serve(listener, states)?)
    }
}
