//! A folder in which the tests of long counts run the binary, and read and forge its checkpoints.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::common::{Run, command, run};

/// A puzzle with so few open squares that it is counted by plain search, in several units.
pub fn sparse_puzzle() -> String {
    let squares = (0..26).flat_map(|row| (0..26).map(move |col| (row, col)));
    let blocked = squares
        .filter(|(row, col)| (7 * row * row + 11 * col * col + 3 * row * col + col) % 13 >= 6);
    blocked.fold("26".into(), |args, (row, col)| format!("{args} --block {row},{col}"))
}

/// A puzzle above n = 32: a 40×40 solution with some rows left free.
pub fn large_puzzle(free_rows: usize) -> String {
    // Knight's moves, which solve a board whose size is 4 modulo 6.
    let col = |row: usize| if row < 20 { 2 * row + 1 } else { 2 * (row - 20) };
    let placed = (0..40).filter(|row| 7 * row % 40 >= free_rows);
    placed.fold("40".into(), |args, row| format!("{args} --place {row},{}", col(row)))
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The binary, run in this folder and with `state` in it as its state folder.
    pub fn command(&self, args: &str) -> Command {
        let mut command = command(args);
        command.current_dir(self.0.path()).env("QUEENS_STATE_DIR", "state");
        command
    }

    pub fn queens(&self, args: &str) -> Run {
        run(&mut self.command(args), b"")
    }

    /// Runs the binary, checks its exit code and standard output, and gives its standard error.
    #[track_caller]
    pub fn expect(&self, args: &str, code: i32, out: &str) -> String {
        let run = self.queens(args);
        assert_eq!((run.code, run.out.trim_end()), (code, out), "{args}: {}", run.err);
        run.err
    }

    /// Counts shards of `count` into files named `I-K`.
    pub fn shards(&self, count: &str, indices: impl IntoIterator<Item = usize>, of: usize) {
        for index in indices {
            self.expect(
                &format!("count {count} --shard {index}/{of} --checkpoint {index}-{of}"),
                0,
                "",
            );
        }
    }

    /// Starts the binary, and waits until `is_ready` or until it ends.
    pub fn start(&self, args: &str, is_ready: impl Fn() -> bool) -> Child {
        let mut command = self.command(args);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !is_ready() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(500));
        }
        child
    }

    /// The text of a file, which is empty if the file is missing.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The unit and value on each record's line, in the order of the file.
    pub fn records(&self, name: &str) -> Vec<(usize, u128)> {
        let record = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
            [unit, value, _] => Some((unit.parse().ok()?, value.parse().ok()?)),
            _ => None,
        };
        self.read(name).lines().filter_map(record).collect()
    }

    pub fn values(&self, name: &str) -> BTreeMap<usize, u128> {
        self.records(name).into_iter().collect()
    }

    /// Changes the line with this number, counted from 1.
    pub fn edit(&self, name: &str, number: usize, change: impl FnOnce(&str) -> String) {
        let mut lines: Vec<_> = self.read(name).lines().map(String::from).collect();
        lines[number - 1] = change(&lines[number - 1]);
        self.write(name, lines.join("\n") + "\n");
    }

    /// `text` with the checksum that `docs/checkpoints.md` gives it in this file.
    pub fn seal(&self, name: &str, text: &str) -> String {
        let file = self.read(name);
        let subject = file.split_once(" program=").unwrap().0;
        format!("{text} {:08x}", crc32fast::hash(format!("{subject} {text}").as_bytes()))
    }

    /// Adds `error` to the value on a line, with a sound checksum, and gives the unit.
    pub fn forge(&self, name: &str, number: usize, error: u128) -> usize {
        let (unit, value) = self.records(name)[number - 3];
        self.edit(name, number, |_| self.seal(name, &format!("{unit} {}", value + error)));
        unit
    }
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
