//! What the tests share: the naive oracle, random puzzles, and a way to run the binary.

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::{Puzzle, Square};

/// Every solution in order, as columns, by a search too plain to be wrong.
pub fn oracle(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    fn extend(puzzle: &Puzzle, columns: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
        let (n, row) = (puzzle.n() as u32, columns.len() as u32);
        if row == n {
            return found.push(columns.clone());
        }
        for col in 0..n {
            let attacked =
                (0..).zip(&*columns).any(|(r, &c)| c == col || c.abs_diff(col) == row - r);
            let elsewhere =
                puzzle.placed().iter().any(|queen| queen.row == row && queen.col != col);
            if !attacked && !elsewhere && !puzzle.blocked().contains(&Square::new(row, col)) {
                columns.push(col);
                extend(puzzle, columns, found);
                columns.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(puzzle, &mut Vec::new(), &mut found);
    found
}

/// Puzzles up to `max_n`, with a few queens and blocked squares anywhere.
pub fn puzzles(max_n: u32) -> impl Strategy<Value = Puzzle> {
    (1..=max_n).prop_flat_map(|n| {
        let squares = |most| prop::collection::vec((0..n, 0..n), 0..=most);
        (squares(2), squares(2 * n as usize)).prop_map(move |(placed, blocked)| {
            let mut puzzle = Puzzle::new(n as usize);
            for (row, col) in placed {
                puzzle.place(Square::new(row, col)).unwrap();
            }
            for (row, col) in blocked {
                puzzle.block(Square::new(row, col)).unwrap();
            }
            puzzle
        })
    })
}

/// Settings for a property test that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(51),
        failure_persistence: None,
        ..Default::default()
    }
}

/// How a run of the binary ended.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The binary, with `args` split at spaces.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(args.split_whitespace());
    // Never the user's own state folder.
    command.env("QUEENS_STATE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/state"));
    command.env_remove("QUEENS_SAVE_AFTER");
    command
}

/// Runs the binary with nothing on standard input.
pub fn queens(args: &str) -> Run {
    run(&mut command(args), b"")
}

/// Runs `command` with `input` on standard input.
pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command may refuse its input before it has read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
