//! Times the `queens` binary against baselines in the same run, and checks every answer.
//!
//!     cargo bench                  # every group
//!     cargo bench -- count solve   # some groups

mod approximate;
mod check;
mod checkpoint;
mod count;
mod explain;
mod find;
mod gpu;
mod make;
mod measure;
mod record;
mod solve;
mod symmetric;
mod yardstick;

const GROUPS: &[(&str, fn())] = &[
    ("count", count::run),
    ("record", record::run),
    ("symmetric", symmetric::run),
    ("approximate", approximate::run),
    ("gpu", gpu::run),
    ("checkpoint", checkpoint::run),
    ("solve", solve::run),
    ("find", find::run),
    ("puzzles", find::against_cadical),
    ("make", make::run),
    ("check", check::run),
    ("explain", explain::run),
];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    for (name, run) in GROUPS {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
