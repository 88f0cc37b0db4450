//! `queens completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, exit::Outcome};

const EXAMPLES: &str = "\
Examples:
  source <(queens completions bash)    In ~/.bashrc
  source <(queens completions zsh)     In ~/.zshrc, after compinit
  queens completions fish | source     In ~/.config/fish/config.fish";

/// Print the script with which a shell completes commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut script = Vec::new();
    // Writing straight to standard output would panic on a closed pipe.
    clap_complete::generate(args.shell, &mut Command::command(), "queens", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}
