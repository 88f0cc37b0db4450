//! Times `queens find`, against CaDiCaL where a SAT solver has a chance.
//!
//! The CSPLib table needs `QUEENS_CSPLIB`: a folder of `.param` files with their `verdicts.tsv`.

mod cadical;
mod puzzles;
mod shapes;
mod stalls;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use queens::{Board, Control, Puzzle, find::find, format};

use crate::measure::{measure_silently, queens};

/// Sizes and numbers of placed queens at which about half of the puzzles have a solution.
const BALANCED: [(u32, usize); 3] = [(60, 42), (120, 95), (200, 168)];
const SEEDS: u64 = 1000;
/// Each program counts with the best of this many runs, unless a run is long enough to hide the noise.
const RUNS: usize = 3;
const LONG_SECONDS: f64 = 0.05;

pub fn run() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    large_boards(folder.path());
    stalls::run(folder.path());
}

pub fn against_cadical() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    if Command::new("cadical").arg("--version").output().is_err() {
        return println!("This group needs `cadical` on the PATH.");
    }
    balanced_placements(folder.path());
    match std::env::var_os("QUEENS_CSPLIB") {
        Some(instances) => csplib(Path::new(&instances), folder.path()),
        None => println!("\nThe CSPLib table needs QUEENS_CSPLIB."),
    }
}

fn large_boards(folder: &Path) {
    println!("| Job | Seconds | Million queens/s | Peak MiB |\n|---|---|---|---|");
    let report = |job: &str, puzzle: &Puzzle, command: &dyn Fn() -> Command| {
        let run = measure_silently(command());
        let rate = puzzle.n() as f64 / 1e6 / run.seconds;
        println!("| {job} | {:.4} | {rate:.1} | {:.0} |", run.seconds, run.peak_mib);
    };
    let mut answers = Vec::new();
    let random = [1_000_000, 10_000_000, 100_000_000].map(|n| (n, " --seed 1"));
    for (n, seed) in [(100_000_000, "")].into_iter().chain(random) {
        let args = format!("find {n} --threads 1{seed}");
        report(&format!("`find {n}{seed}`"), &Puzzle::new(n), &|| queens(&args));
        answers.push((Puzzle::new(n), queens(&args)));
    }
    for (n, placed) in [(1000, 10), (1000, 500), (1_000_000, 1000), (1_000_000, 500_000)] {
        let puzzle = puzzles::scattered(n, placed, 1);
        let file = puzzles::save(&puzzle, folder.join(format!("{n}-{placed}.param")));
        report(&format!("n = {n} with {placed} placed"), &puzzle, &|| find_from(&file));
        answers.push((puzzle, find_from(&file)));
    }
    // Only now, since a child's peak memory starts from its parent's.
    for (puzzle, command) in answers {
        assert!(is_solved(&puzzle, &time(command).2));
    }
}

/// These take less time than starting a process does, so the library call is shown as well.
fn balanced_placements(folder: &Path) {
    println!("Milliseconds, mean / worst.\n");
    println!("| n | Placed | Solvable | Library | Command | CaDiCaL | Command slower on |");
    println!("|---|---|---|---|---|---|---|");
    for (n, placed) in BALANCED {
        let race = |seed| {
            let puzzle = puzzles::scattered(n, placed, seed);
            let file = puzzles::save(&puzzle, folder.join("puzzle.param"));
            Race::run(&puzzle, &file, folder)
        };
        let races: Vec<Race> = (0..SEEDS).map(race).collect();
        let summary = |seconds: fn(&Race) -> f64| {
            let ms = races.iter().map(|race| 1e3 * seconds(race));
            format!("{:.2} / {:.2}", ms.clone().sum::<f64>() / SEEDS as f64, ms.fold(0.0, f64::max))
        };
        println!(
            "| {n} | {placed} | {} of {SEEDS} | {} | {} | {} | {} |",
            races.iter().filter(|race| race.solvable).count(),
            summary(|race| race.library),
            summary(|race| race.ours),
            summary(|race| race.cadical),
            races.iter().filter(|race| race.ours > race.cadical).count(),
        );
    }
}

fn csplib(instances: &Path, folder: &Path) {
    let verdicts = fs::read_to_string(instances.join("verdicts.tsv")).unwrap();
    let race = |line: &str| {
        let (name, solvable) = line.split_once('\t').unwrap();
        let file = instances.join(name);
        let puzzle = format::read_puzzle(File::open(&file).unwrap(), None).unwrap();
        let race = Race::run(&puzzle, &file, folder);
        assert_eq!(race.solvable, solvable == "yes", "{name}");
        (race.ours, race.cadical)
    };
    let (ours, cadical): (Vec<f64>, Vec<f64>) = verdicts.lines().skip(1).map(race).unzip();
    let (count, ours, cadical) =
        (ours.len(), ours.iter().sum::<f64>(), cadical.iter().sum::<f64>());
    println!("\n| CSPLib puzzles | Seconds | CaDiCaL | × CaDiCaL |\n|---|---|---|---|");
    println!("| {count} | {ours:.2} | {cadical:.1} | {:.0} |", cadical / ours);
}

/// Both programs on one puzzle, each as a whole process that reads a file written beforehand.
struct Race {
    solvable: bool,
    library: f64,
    ours: f64,
    cadical: f64,
}

impl Race {
    fn run(puzzle: &Puzzle, file: &Path, folder: &Path) -> Race {
        let formula = folder.join("puzzle.cnf");
        fs::write(&formula, cadical::encode(puzzle)).unwrap();
        let start = Instant::now();
        let solvable = find(puzzle, None, &Control::new()).unwrap().is_some();
        let library = start.elapsed().as_secs_f64();
        let mut race = Race { solvable, library, ours: f64::MAX, cadical: f64::MAX };
        for _ in 0..RUNS {
            let (ours, code, out) = time(find_from(file));
            let (cadical, cadical_code, _) = time(cadical::command(&formula));
            assert_eq!((code, cadical_code), if solvable { (0, 10) } else { (1, 20) });
            assert!(!solvable || is_solved(puzzle, &out));
            (race.ours, race.cadical) = (race.ours.min(ours), race.cadical.min(cadical));
            if race.cadical > LONG_SECONDS {
                break;
            }
        }
        race
    }
}

/// The seconds, exit code and output of a single run.
fn time(mut command: Command) -> (f64, i32, String) {
    let start = Instant::now();
    let output = command.output().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    (seconds, output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn find_from(file: &Path) -> Command {
    let mut command = queens("find --threads 1 --format columns --from");
    command.arg(file);
    command
}

fn is_solved(puzzle: &Puzzle, columns: &str) -> bool {
    let columns = columns.split_ascii_whitespace().map(|col| col.parse().unwrap());
    puzzle.is_solved_by(&Board::new(columns.collect()).unwrap())
}
