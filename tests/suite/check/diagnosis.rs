//! Each bug that learners write gets its own diagnosis.

use queens::check::{Checker, Diagnosis, Options, Report};
use queens::explain::Language;
use queens::{Control, Puzzle};

use super::check;
use crate::common::oracle;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    NoColumnTest,
    NoDiagonalTest,
    NoAbs,
    NoFallingTest,
    NoTest,
    TestsOnlyRowAbove,
    SkipsRowAbove,
    SkipsFirstRow,
    GridNotCopied,
    ListNotCopied,
    StackNotCopied,
    QueenNotLifted,
    StackNotPopped,
    MarkNotCleared,
    StopsAtFirst,
    TriesHalf,
    StopsRowEarly,
    LacksLastColumn,
    DrawsColumnLess,
    PrintsUnusedEntry,
}

/// Backtracking as a learner writes it, with the board in three usual forms.
struct Solver {
    bug: Bug,
    n: usize,
    grid: Vec<Vec<char>>,
    columns: Vec<usize>,
    stack: Vec<usize>,
    corner_is_taken: bool,
    answers: Vec<String>,
}

impl Solver {
    fn is_safe(&self, row: usize, col: usize) -> bool {
        let earlier = match self.bug {
            Bug::NoTest => 0..0,
            Bug::TestsOnlyRowAbove => row.saturating_sub(1)..row,
            Bug::SkipsRowAbove => 0..row.saturating_sub(1),
            Bug::SkipsFirstRow => 1..row,
            _ => 0..row,
        };
        let attacks = |r: usize| {
            let c = self.columns[r];
            c == col && self.bug != Bug::NoColumnTest
                || r + c == row + col && ![Bug::NoDiagonalTest, Bug::NoAbs].contains(&self.bug)
                || r + col == row + c
                    && ![Bug::NoDiagonalTest, Bug::NoFallingTest].contains(&self.bug)
        };
        !(earlier.into_iter().any(attacks) || self.corner_is_taken && row == col)
    }

    fn answer(&self) -> String {
        match self.bug {
            Bug::StackNotCopied | Bug::StackNotPopped => format!("{:?}", self.stack),
            Bug::ListNotCopied => format!("{:?}", self.columns),
            Bug::PrintsUnusedEntry => format!(
                "{:?}",
                Vec::from_iter([0].into_iter().chain(self.columns.iter().map(|col| col + 1)))
            ),
            _ => format!("{:?}", Vec::from_iter(self.grid.iter().map(String::from_iter))),
        }
    }

    fn search(&mut self, row: usize) {
        if row == self.n - usize::from(self.bug == Bug::StopsRowEarly) {
            return self.answers.push(self.answer());
        }
        let end = match self.bug {
            Bug::TriesHalf if row == 0 => self.n.div_ceil(2),
            Bug::LacksLastColumn => self.n - 1,
            _ => self.n,
        };
        for col in 0..end {
            if self.is_safe(row, col) && (self.bug != Bug::StopsAtFirst || self.answers.is_empty())
            {
                // In Python, index -1 is the last column.
                let drawn = (col + self.n - usize::from(self.bug == Bug::DrawsColumnLess)) % self.n;
                (self.grid[row][drawn], self.columns[row]) = ('Q', col);
                self.stack.push(col);
                self.search(row + 1);
                self.corner_is_taken |= self.bug == Bug::MarkNotCleared && row == 0;
                if self.bug != Bug::QueenNotLifted {
                    self.grid[row][drawn] = '.';
                }
                if self.bug != Bug::StackNotPopped {
                    self.stack.pop();
                }
            }
        }
    }
}

fn output(bug: Bug, n: usize) -> String {
    let (grid, columns) = (vec![vec!['.'; n]; n], vec![0; n]);
    let mut solver =
        Solver { bug, n, grid, columns, stack: vec![], corner_is_taken: false, answers: vec![] };
    solver.search(0);
    if [Bug::GridNotCopied, Bug::ListNotCopied, Bug::StackNotCopied].contains(&bug) {
        solver.answers = vec![solver.answer(); solver.answers.len()];
    }
    format!("[{}]", solver.answers.join(", "))
}

fn mark(text: &str, options: Options) -> Report {
    let mut checker = Checker::new(&options, &Control::new());
    checker.read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text:.200}"));
    checker.finish().unwrap()
}

#[test]
fn wrong_boards_show_their_bug_with_or_without_all() {
    for (bug, expected) in [
        (Bug::NoColumnTest, Diagnosis::Columns),
        (Bug::NoDiagonalTest, Diagnosis::Diagonals),
        (Bug::NoAbs, Diagnosis::RisingDiagonals),
        (Bug::NoFallingTest, Diagnosis::FallingDiagonals),
        (Bug::NoTest, Diagnosis::NoTest),
        (Bug::TestsOnlyRowAbove, Diagnosis::FarRows),
        (Bug::SkipsRowAbove, Diagnosis::NearRows),
        (Bug::SkipsFirstRow, Diagnosis::Edge),
        (Bug::GridNotCopied, Diagnosis::Empty),
        (Bug::ListNotCopied, Diagnosis::Same),
        (Bug::StackNotCopied, Diagnosis::Empty),
        (Bug::QueenNotLifted, Diagnosis::PiledUp),
        (Bug::StackNotPopped, Diagnosis::PiledUp),
        (Bug::StopsRowEarly, Diagnosis::MissingRow),
        (Bug::DrawsColumnLess, Diagnosis::Shifted),
        (Bug::PrintsUnusedEntry, Diagnosis::ExtraRow),
    ] {
        let sizes = match bug {
            Bug::NoTest | Bug::TestsOnlyRowAbove => 4..=5,
            // For n = 6, a 0 before each solution makes solutions for n = 7.
            Bug::PrintsUnusedEntry => 7..=8,
            _ => 6..=7,
        };
        for n in sizes {
            for options in [Options::default(), Options { all: true, n: Some(n) }] {
                let report = mark(&output(bug, n), options);
                assert_eq!(report.diagnoses, [expected], "{bug:?}, {options:?}, n = {n}\n{report}");
                assert!(report.to_string().lines().count() <= 20, "{report}");
            }
        }
    }
}

#[test]
fn right_boards_show_why_others_are_missing() {
    for (bug, expected) in [
        (Bug::StopsAtFirst, Diagnosis::OnlyOne),
        (Bug::TriesHalf, Diagnosis::Half),
        (Bug::MarkNotCleared, Diagnosis::Incomplete),
        (Bug::LacksLastColumn, Diagnosis::NoBoards),
    ] {
        for n in 7..=9 {
            let report = mark(&output(bug, n), Options { all: true, n: Some(n) });
            assert_eq!(report.diagnoses, [expected], "{bug:?}, n = {n}\n{report}");
        }
    }
}

#[test]
fn a_header_and_repeats_are_named_as_such() {
    let all = Options { all: true, n: None };
    assert_eq!(mark("0,1,2,3\n1,3,0,2\n2,0,3,1", all).diagnoses, [Diagnosis::Header]);
    let twice = format!("{0:?}\n{0:?}", oracle(&Puzzle::new(5)));
    assert_eq!(mark(&twice, all).diagnoses, [Diagnosis::Repeats]);
    assert_eq!(mark("2 1 3 0", Options::default()).diagnoses, []);
}

#[test]
fn the_report_leads_with_the_pattern_and_draws_the_first_wrong_board() {
    let run = check("", &output(Bug::NoDiagonalTest, 4));
    let lines = Vec::from_iter(run.out.lines());
    assert_eq!(lines[0], "pattern: every clash is on a diagonal");
    assert!(lines[1].starts_with("likely cause: the test of the diagonals"));
    assert_eq!(lines[2], "board 1 (line 1): the queens on 0,0 and 1,1 share a diagonal");
    assert_eq!(lines[3], "   0  ♛! ·  ·  ·");
    assert_eq!(lines[10..], ["… and 19 more", "invalid: 22 of 24 boards are no solutions"]);
}

#[test]
fn a_chinese_report_has_no_english() {
    for bug in [Bug::NoColumnTest, Bug::QueenNotLifted, Bug::StackNotCopied, Bug::TriesHalf] {
        let run = check("--all --size 6 --lang zh", &output(bug, 6));
        let text = run.out + run.err.trim_start_matches("queens:");
        assert!(run.code == 1 && !text.contains(|char: char| char.is_ascii_alphabetic()), "{text}");
    }
    assert!(queens::check("1 3 0 2").unwrap().text(Language::Chinese).starts_with("正确"));
}
