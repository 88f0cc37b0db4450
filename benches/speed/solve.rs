//! Times `queens solve` and the iterator against plain backtracking.

use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use queens::solve::{Listing, Options};
use queens::{Control, InstructionSet, Puzzle};

use crate::measure::{measure, measure_silently, queens};
use crate::yardstick::yardstick;

/// OEIS A000170 and A002562 at n = 15, the size at which the variants are timed.
const BOARDS: usize = 2_279_184;
const CLASSES: usize = 285_053;

pub fn run() {
    against_the_yardstick();
    variants();
    large_boards();
}

fn against_the_yardstick() {
    println!("| n | yardstick | 1 thread | ratio | 2 threads | gain | peak |");
    println!("|---|---|---|---|---|---|---|");
    for n in 14..=16 {
        let solve = |threads| queens(&format!("solve {n} --threads {threads}"));
        let list = || yardstick(&format!("list {n}"));
        assert_eq!(digest(solve(2)), digest(list()), "n = {n}");
        let [plain, one, two] = [list(), solve(1), solve(2)].map(measure_silently);
        let (peak, plain, one, two) = (two.peak_mib, plain.seconds, one.seconds, two.seconds);
        let (ratio, gain) = (plain / one, one / two);
        println!(
            "| {n} | {plain:.3} s | {one:.3} s | {ratio:.1}× | {two:.3} s | {gain:.2}× | {peak:.0} MiB |"
        );
    }
}

fn variants() {
    let plain = measure_silently(yardstick("list 15")).seconds;
    let report = |job: &str, seconds: f64| {
        println!("| {job} | {:.1} ms | {:.1}× |", seconds * 1e3, plain / seconds);
    };
    println!("\n| n = 15, 1 thread | time | yardstick ÷ time |\n|---|---|---|");
    let sets = InstructionSet::available().map(|set| (format!("--simd {set}"), "Q", BOARDS * 15));
    let others = [
        ("--format json", "Q", BOARDS * 15),
        ("--format columns", "\n", BOARDS),
        ("--format fen", "\n", BOARDS),
        ("--format pretty", "o", BOARDS),
        ("--unique", "Q", CLASSES * 15),
    ];
    for (args, mark, marks) in
        sets.chain(others.map(|(args, mark, marks)| (args.into(), mark, marks)))
    {
        let solve = || queens(&format!("solve 15 --threads 1 {args}"));
        let mut found = 0;
        read_output(solve(), |bytes| {
            found += bytes.iter().filter(|&&b| b == mark.as_bytes()[0]).count()
        });
        assert_eq!(found, marks, "{args}");
        report(&format!("`{args}`"), measure_silently(solve()).seconds);
    }

    let control = Control::new().with_threads(1);
    let listing = || Listing::new(&Puzzle::new(15), &Options::default(), &control).unwrap();
    let time = |job: &str, boards: &dyn Fn() -> usize| {
        let start = Instant::now();
        assert_eq!(boards(), BOARDS);
        report(job, start.elapsed().as_secs_f64());
    };
    time("the iterator", &|| listing().into_iter().map(std::hint::black_box).count());
    time("`into_columns`", &|| listing().into_columns().unwrap().boards);
}

fn large_boards() {
    // A staircase of 1,000 queens, less every 31st.
    let columns = (1..1000).step_by(2).chain((0..1000).step_by(2));
    let placed = columns.enumerate().filter(|(row, _)| row % 31 != 30);
    let puzzle: String = placed.map(|(row, col)| format!(" --place {row},{col}")).collect();

    println!("\n| job, 1 thread | time |\n|---|---|");
    for (job, args, boards) in [
        ("n = 8", "8".into(), 92),
        ("n = 20, first 100,000", "20".into(), 100_000),
        ("n = 24, first 100,000", "24".into(), 100_000),
        ("n = 28, first 10,000", "28".into(), 10_000),
        ("n = 32, first board", "32".into(), 1),
        ("n = 1,000 with 32 free rows, first board", format!("1000{puzzle}"), 1),
    ] {
        let run =
            measure(queens(&format!("solve {args} --limit {boards} --threads 1 --format columns")));
        let is_solution = |line: &&str| {
            let columns = line.split(' ').map(|col| col.parse().unwrap()).collect();
            queens::Board::new(columns).unwrap().is_solution()
        };
        assert_eq!(run.out.lines().filter(is_solution).count(), boards, "{job}");
        println!("| {job} | {:.1} ms |", run.seconds * 1e3);
    }
}

/// A hash of the output, which may be gigabytes long.
fn digest(command: Command) -> u64 {
    let mut hasher = DefaultHasher::new();
    read_output(command, |bytes| hasher.write(bytes));
    hasher.finish()
}

fn read_output(mut command: Command, mut take: impl FnMut(&[u8])) {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::with_capacity(1 << 16, child.stdout.take().unwrap());
    while let bytes @ [_, ..] = out.fill_buf().unwrap() {
        let len = bytes.len();
        take(bytes);
        out.consume(len);
    }
    assert!(child.wait().unwrap().success());
}
