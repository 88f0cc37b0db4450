//! The baseline: two plain programs, compiled for this very processor.

use std::{path::PathBuf, process::Command, sync::LazyLock};

static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline/yardstick.rs");
    let binary = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("yardstick");
    let flags = ["--edition=2024", "-O", "-Ctarget-cpu=native", source, "-o"];
    assert!(Command::new("rustc").args(flags).arg(&binary).status().unwrap().success());
    binary
});

/// The yardstick, with `args` split at spaces: `count N` or `list N`.
pub fn yardstick(args: &str) -> Command {
    let mut command = Command::new(&*BINARY);
    command.args(args.split_whitespace());
    command
}
