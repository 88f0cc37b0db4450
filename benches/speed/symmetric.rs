//! Times `queens count --symmetry`.

use crate::measure::{measure, queens};

/// The turn, the size, and the count from OEIS A032522 or A033148.
const JOBS: [(&str, usize, &str); 5] = [
    ("half", 24, "11675080"),
    ("half", 26, "115718268"),
    ("half", 28, "1250901440"),
    ("quarter", 32, "406784"),
    ("quarter", 45, "1795233792"),
];

pub fn run() {
    println!("| Turn | n | Seconds, one thread | Two threads |\n|---|---|---|---|");
    for (turn, n, published) in JOBS {
        let [one, two] = [1, 2].map(|threads| {
            let job = measure(queens(&format!("count {n} --symmetry {turn} --threads {threads}")));
            assert_eq!(job.out.trim(), published);
            job.seconds
        });
        println!("| {turn} | {n} | {one:.3} | {two:.3} |");
    }
}
