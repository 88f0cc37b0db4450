//! Times `queens count` on the GPUs: whole counts, and projections of larger ones.
//!
//! `QUEENS_BENCH_DEVICE=cpu` runs the same jobs on the CPU. `QUEENS_BENCH_WHOLE` and
//! `QUEENS_BENCH_PROJECTED` list the boards, and `QUEENS_BENCH_SECONDS` is the length of a sample.

use std::time::Duration;

use queens::Control;
use queens::count::{Auditor, Counter, Device, Sampling, Shard, gpus};

use crate::count::published;
use crate::measure::{measure, queens};

const SEED: u64 = 51;

pub fn run() {
    let device: Device = setting("DEVICE", "gpu").parse().unwrap();
    match (device, gpus().as_slice()) {
        (Device::Gpu, []) => return println!("Skipped: there is no usable GPU."),
        (Device::Gpu, names) => println!("On {}.\n", names.join(", ")),
        _ => println!("On the device `{device}`.\n"),
    }

    println!("| Whole count | Seconds | Peak MiB on the host |\n|---|---|---|");
    for n in boards("WHOLE", "20 21 22 23 24") {
        let measured = measure(queens(&format!("count {n} --device {device}")));
        assert_eq!(measured.out.trim(), published(n, 1));
        println!("| {n} | {:.2} | {:.0} |", measured.seconds, measured.peak_mib);
    }

    println!(
        "\n| Projection | Hours | Share timed | Units checked on the CPU |\n|---|---|---|---|"
    );
    let time = Some(Duration::from_secs_f64(setting("SECONDS", "30").parse().unwrap()));
    for n in boards("PROJECTED", "26 27 28 29 30") {
        let counter = Counter::new(n).device(device);
        let sampling = Sampling { seed: SEED, time, ..Sampling::default() };
        let estimate = counter.estimate(sampling, &Control::new()).unwrap();
        let checked = spot_check(counter, estimate.units);
        println!(
            "| {n} | {:.3} | {:.1e} | {checked} |",
            estimate.seconds / 3600.0,
            estimate.sampled
        );
    }
}

/// Counts a shard of a few units, and has the CPU count them again. Gives their number.
fn spot_check(counter: Counter, units: usize) -> usize {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let (file, shards) = (folder.path().join("spot.ckpt"), units.div_ceil(4));
    let shard = Shard::new(fastrand::Rng::with_seed(SEED).usize(..shards), shards).unwrap();
    counter.checkpoint(&file).run_shard(shard, &control).unwrap();
    let audit = Auditor::new().sample(4).seed(SEED).run(&[file], &control).unwrap();
    assert!(audit.passed() && audit.checked > 0, "{audit:?}");
    audit.checked
}

fn setting(name: &str, default: &str) -> String {
    std::env::var(format!("QUEENS_BENCH_{name}")).unwrap_or(default.into())
}

fn boards(name: &str, default: &str) -> Vec<usize> {
    setting(name, default).split_whitespace().map(|n| n.parse().unwrap()).collect()
}
