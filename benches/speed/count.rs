//! Times `queens count` on the CPU. `QUEENS_BENCH_MAX_N` sets the largest board; the default is 18,
//! since the yardstick takes minutes beyond it.

use queens::InstructionSet;

use crate::measure::{Measurement, measure, queens};
use crate::yardstick::yardstick;

/// The yardstick is timed up to here.
const LAST_BASELINE: usize = 20;

pub fn run() {
    let max_n = std::env::var("QUEENS_BENCH_MAX_N").map_or(18, |n| n.parse().unwrap());
    println!("| Job | Seconds | Peak MiB | Times the yardstick |\n|---|---|---|---|");
    report("8", &count(8, ""), None);
    for n in 14..=max_n {
        let baseline = (n <= LAST_BASELINE).then(|| measure(yardstick(&format!("count {n}"))));
        let sets = InstructionSet::available().take(if baseline.is_some() { 3 } else { 1 });
        let options =
            sets.map(|set| format!("--threads 1 --simd {set}")).chain(["--threads 2".into()]);
        for options in options {
            let measured = count(n, &options);
            baseline.iter().for_each(|baseline| assert_eq!(baseline.out, measured.out));
            report(&format!("{n} {options}"), &measured, baseline.as_ref());
        }
    }
    let unique = measure(queens("count 18 --threads 1 --unique"));
    assert_eq!(unique.out.trim(), published(18, 2));
    report("18 --threads 1 --unique", &unique, None);

    let blocked = "16 --threads 1 --block 0,3 --block 4,9 --block 7,7 --block 11,2 --block 14,12";
    let measured = measure(queens(&format!("count {blocked}")));
    let listed = measure(queens(&format!("solve {blocked} --format columns")));
    assert_eq!(measured.out.trim(), listed.out.lines().count().to_string());
    report("16 --threads 1, five squares blocked", &measured, None);
}

/// The published count of all solutions (column 1) or of their classes (column 2).
pub fn published(n: usize, column: usize) -> &'static str {
    let line = include_str!("../../tests/published-counts.tsv").lines().nth(2 + n).unwrap();
    line.split('\t').nth(column).unwrap()
}

fn count(n: usize, options: &str) -> Measurement {
    let measured = measure(queens(&format!("count {n} --device cpu {options}")));
    assert_eq!(measured.out.trim(), published(n, 1));
    measured
}

fn report(job: &str, measured: &Measurement, baseline: Option<&Measurement>) {
    let ratio = baseline
        .map_or(String::new(), |baseline| format!("{:.1}", baseline.seconds / measured.seconds));
    println!("| `count {job}` | {:.4} | {:.0} | {ratio} |", measured.seconds, measured.peak_mib);
}
