//! `gamebook completions`

use std::io::{self, Write};

use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;

use crate::failure::Result;

/// Print a script that lets a shell complete gamebook's commands with Tab
#[derive(Args)]
#[command(after_help = r#"Examples:
  eval "$(gamebook completions bash)"      in ~/.bashrc
  eval "$(gamebook completions zsh)"       in ~/.zshrc, after compinit
  gamebook completions fish | source       in ~/.config/fish/config.fish"#)]
pub(crate) struct Completions {
    /// The shell that will run the script
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, program: Command) -> Result {
        // The generator panics if a write fails, as it would on a closed pipe.
        let mut script = Vec::new();
        let mut program = program.mut_subcommands(|command| command.mut_args(keep_names_whole));
        clap_complete::generate(self.shell, &mut program, "gamebook", &mut script);
        if self.shell == Shell::Bash {
            script.extend(include_bytes!("../../assets/files-first.bash"));
        }
        Ok(io::stdout().write_all(&script)?)
    }
}

/// With clap's own hint for a path, bash splits a file's name at its spaces.
fn keep_names_whole(argument: Arg) -> Arg {
    match argument.get_value_hint() {
        ValueHint::AnyPath => argument.value_hint(ValueHint::FilePath),
        _ => argument,
    }
}
