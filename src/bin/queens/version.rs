//! `queens --version`.

use std::env;
use std::io::{self, Write};

use anyhow::Context;
use queens::InstructionSet;

use crate::exit::Outcome;

/// Prints the release, and what a job on this machine would run on.
pub fn run() -> anyhow::Result<Outcome> {
    let chosen = env::var("QUEENS_SIMD").ok().map(|name| name.parse::<InstructionSet>());
    let instruction_set = chosen.transpose().context("QUEENS_SIMD")?.unwrap_or_default();
    let mut out = io::stdout().lock();
    writeln!(out, "queens {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "instruction set: {instruction_set}")?;
    let gpus = queens::count::gpus();
    let none = if cfg!(feature = "gpu") { "none" } else { "not in this build" };
    writeln!(out, "GPU: {}", if gpus.is_empty() { none.into() } else { gpus.join(", ") })?;
    Ok(Outcome::Done)
}
