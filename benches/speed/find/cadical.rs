//! The baseline for puzzles: the SAT solver CaDiCaL.

use std::collections::{BTreeMap, HashSet};
use std::{path::Path, process::Command};

use queens::{Puzzle, Square};

use super::puzzles::lines_through;

/// CaDiCaL on a formula. It exits with 10 if there is a solution, and with 20 if there is none.
pub fn command(formula: &Path) -> Command {
    let mut command = Command::new("cadical");
    command.arg("-q").arg(formula);
    command
}

/// `puzzle` in DIMACS form: a queen on each empty row and column, and no two on one line.
///
/// Only squares that are neither blocked nor attacked get a variable, so CaDiCaL starts with part
/// of the work done.
pub fn encode(puzzle: &Puzzle) -> String {
    let n = puzzle.n() as u32;
    let taken: HashSet<_> = puzzle.placed().iter().copied().flat_map(lines_through).collect();
    let straight = (0..n).flat_map(|index| [(0, index), (1, index)]);
    let mut lines: BTreeMap<_, Vec<i32>> =
        straight.filter(|line| !taken.contains(line)).map(|line| (line, Vec::new())).collect();
    let rows = (0..n).filter(|&row| !taken.contains(&(0, row)));
    let open = rows.flat_map(|row| (0..n).map(move |col| Square::new(row, col))).filter(|square| {
        !puzzle.blocked().contains(square)
            && !lines_through(*square).iter().any(|line| taken.contains(line))
    });
    let mut variables = 0;
    for square in open {
        variables += 1;
        for line in lines_through(square) {
            lines.entry(line).or_default().push(variables);
        }
    }
    let mut clauses = Vec::new();
    for ((direction, _), squares) in lines {
        if direction < 2 {
            clauses.push(squares.iter().map(|square| format!("{square} ")).collect());
        }
        for (index, a) in squares.iter().enumerate() {
            clauses.extend(squares[..index].iter().map(|b| format!("-{a} -{b} ")));
        }
    }
    format!("p cnf {variables} {}\n{}0\n", clauses.len(), clauses.join("0\n"))
}
