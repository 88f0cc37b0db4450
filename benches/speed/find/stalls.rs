//! Tries every command on a hundred boards that anyone might draw.

use std::path::Path;
use std::time::{Duration, Instant};

use queens::{Board, Control, Puzzle, Square, find::find};

use super::shapes::{SHAPES, draw};
use super::{is_solved, time};
use crate::measure::{measure, measure_silently, queens};

const SIZES: [u32; 4] = [24, 31, 41, 200];
/// The largest of them that `solve` and `count` take.
const MOST_ROWS: u32 = 32;
const PATIENCE: Duration = Duration::from_secs(1);

pub fn run(folder: &Path) {
    let file = folder.join("shape.txt");
    println!("\nMilliseconds for `find`, for `solve --limit 1` (and for a loop over `find`),");
    println!("and for `count` where there is no solution. A dash is no answer in {PATIENCE:?}.\n");
    println!("| Blocked | n = 24 | n = 31 | n = 41 | n = 200 |\n|---|---|---|---|---|");
    let mut stalled = 0;
    for (name, shape) in SHAPES {
        let cells = SIZES.map(|n| try_commands(&draw(n, shape), &file));
        stalled += cells.iter().filter(|cell| cell.contains('—')).count();
        println!("| {name} | {} |", cells.join(" | "));
    }
    println!("\nSome command stalls on {stalled} of {} boards.", SHAPES.len() * SIZES.len());
    count_against_listing(&file);
}

fn try_commands(puzzle: &Puzzle, file: &Path) -> String {
    save(puzzle, file);
    // The output, unless the command stalls, and its time.
    let run = |job: &str| {
        let mut command = queens(&format!("{job} --threads 1 --time-limit 1 --from"));
        command.arg(file);
        let (seconds, code, out) = time(command);
        assert_ne!(code, 2, "{job}");
        let out = (code != 3).then_some(out);
        let shown = out.as_ref().map_or("—".into(), |_| format!("{:.0}", 1e3 * seconds));
        (out, shown)
    };
    let (found, mut cell) = run("find --format columns");
    assert!(found.iter().all(|board| board.is_empty() || is_solved(puzzle, board)));
    let has_solution = found.map(|board| !board.is_empty());
    if puzzle.n() as u32 <= MOST_ROWS {
        let (first, shown) = run("solve --limit 1 --format columns");
        assert!(first.iter().all(|board| board.is_empty() || is_solved(puzzle, board)));
        assert!(first.zip(has_solution).is_none_or(|(board, has)| board.is_empty() != has));
        cell += &format!(", {shown}");
        if has_solution == Some(true) {
            let start = Instant::now();
            let elapsed = |_| format!("{:.0}", 1e3 * start.elapsed().as_secs_f64());
            cell += &format!(" ({})", first_by_find(puzzle).map_or("stalls".into(), elapsed));
        } else if has_solution == Some(false) {
            let (count, shown) = run("count");
            assert!(count.is_none_or(|count| count == "0\n"));
            cell += &format!(", {shown}");
        }
    }
    format!("{}: {cell}", has_solution.map_or("unknown", |has| if has { "yes" } else { "no" }))
}

/// The first board in order: in each row, the first queen that `find` can complete.
fn first_by_find(puzzle: &Puzzle) -> queens::Result<Puzzle> {
    let (control, n) = (Control::new().with_time_limit(PATIENCE), puzzle.n() as u32);
    let mut first = puzzle.clone();
    for row in 0..n {
        for col in 0..n {
            let mut tried = first.clone();
            if find(tried.place(Square::new(row, col))?, None, &control)?.is_some() {
                first = tried;
                break;
            }
        }
    }
    Ok(first)
}

fn count_against_listing(file: &Path) {
    println!("\n| n | Queens placed | Solutions | `count` | `solve` |\n|---|---|---|---|---|");
    for (n, placed, step) in [(20, 4, 1), (24, 8, 3), (31, 13, 2), (32, 14, 1), (200, 180, 1)] {
        let board: Board = find(&Puzzle::new(n), Some(3), &Control::new()).unwrap().unwrap();
        let mut puzzle = Puzzle::new(n);
        for queen in board.queens().skip(1).step_by(step).take(placed) {
            puzzle.place(queen).unwrap();
        }
        save(&puzzle, file);
        let command = |job: &str| {
            let mut command = queens(&format!("{job} --threads 1 --from"));
            command.arg(file);
            command
        };
        let count = measure(command("count"));
        let listing = measure_silently(command("solve --format columns"));
        let (solutions, count, listing) = (count.out.trim(), count.seconds, listing.seconds);
        let rows = format!("{placed}, {step} rows apart");
        println!("| {n} | {rows} | {solutions} | {count:.3} s | {listing:.3} s |");
    }
}

fn save(puzzle: &Puzzle, file: &Path) {
    let n = puzzle.n();
    let mut rows = vec![[".".repeat(n), "\n".into()].concat().into_bytes(); n];
    for (squares, mark) in [(puzzle.placed(), b'Q'), (puzzle.blocked(), b'#')] {
        squares.iter().for_each(|square| rows[square.row as usize][square.col as usize] = mark);
    }
    std::fs::write(file, rows.concat()).unwrap();
}
