//! `queens man`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::Context;
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use queens::Error;

use crate::{Command, exit::Outcome};

const EXAMPLES: &str = "\
Examples:
  queens man count | man -l -                Read one page
  queens man --dir ~/.local/share/man/man1   Install them all";

/// Print a manual page, or install them all
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print this command's page instead of the main one
    #[arg(value_name = "COMMAND")]
    page: Option<String>,

    /// Write every page into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "page")]
    dir: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut queens = Command::command().disable_help_subcommand(true);
    queens.build();
    if let Some(folder) = args.dir {
        install(&queens, &folder).map_err(|error| Error::from(error).in_file(folder))?;
    } else {
        let command = args.page.map_or(Ok(&queens), |name| {
            let unknown = || format!("there is no command {name:?}; `queens help` lists them");
            queens.find_subcommand(&name).with_context(unknown)
        })?;
        write_page(command, &mut io::stdout())?;
    }
    Ok(Outcome::Done)
}

fn install(queens: &clap::Command, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    iter::once(queens).chain(queens.get_subcommands()).try_for_each(|command| {
        let name = Man::new(command.clone()).get_filename();
        write_page(command, &mut fs::File::create(folder.join(name))?)
    })
}

fn write_page(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    // `Man` would drop the text of options that `-h` hides, and reflow the examples.
    let options = command.clone().mut_args(|arg| arg.hide_short_help(false)).after_help(None);
    Man::new(options).source(concat!("queens ", env!("CARGO_PKG_VERSION"))).render(out)?;
    let after_help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut sections = Roff::new();
    for paragraph in after_help.split_terminator("\n\n") {
        match paragraph.split_once(":\n") {
            Some((title, lines)) => {
                sections.control("SH", [&*title.to_uppercase()]).control("nf", []);
                for line in lines.lines() {
                    sections.text([roman(line.trim_start())]);
                }
                sections.control("fi", [])
            }
            None => sections.control("SH", ["NOTES"]).text([roman(paragraph)]),
        };
    }
    sections.to_writer(out)
}
