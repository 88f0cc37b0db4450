//! Times `queens explain`. `npm run speed` in page/ times the page itself.

use crate::measure::{measure, queens};

/// The arguments, and what the output must hold.
const JOBS: [(&str, &str); 9] = [
    ("4", "60  squares tried"),
    ("8 --method loops", "19,173,960  squares tried"),
    ("13", "73,712  solutions"),
    ("13 --method fewest", "73,712  solutions"),
    ("32 --method repair", " 1  solutions"),
    ("8 --json", r#""tries":15720"#),
    ("32 --json", r#""complete":false"#),
    ("32 --json --method fewest", r#""complete":false"#),
    ("12 --html -", "method=scan&amp;n=12"),
];

pub fn run() {
    println!("| Arguments | Milliseconds | Output, KiB |\n|---|---|---|");
    for (args, expected) in JOBS {
        let job = measure(queens(&format!("explain {args}")));
        assert!(job.out.contains(expected), "explain {args}");
        println!("| `{args}` | {:.1} | {} |", 1e3 * job.seconds, job.out.len() >> 10);
    }
}
