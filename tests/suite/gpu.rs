//! Tests of the choice of device, and of real GPUs. The emulator's tests are in `src/count/joins/gpu`.
//!
//!     cargo test --release --test suite real_gpu -- --ignored --test-threads 1

use queens::count::{Auditor, Counter, Device, Shard, gpus};
use queens::{Control, Puzzle, Square};

use crate::common::{Run, command, run};
use crate::count::published;

/// Runs the binary as on a machine with no GPU, whatever this one has.
fn without_gpus(args: &str) -> Run {
    run(command(args).env("CUDA_VISIBLE_DEVICES", "-1"), b"")
}

#[test]
fn asking_for_a_missing_gpu_is_an_error() {
    for args in
        ["count 4 --device gpu", "count 14 --device gpu", "count 24 --device gpu --estimate"]
    {
        let run = without_gpus(args);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{run:?}");
        assert!(run.err.starts_with("queens: GPU: ") && run.err.lines().count() == 1, "{run:?}");
    }
}

#[test]
fn a_large_job_takes_the_cpu_silently_if_there_is_no_gpu() {
    let run = without_gpus("count 22 --threads 1 --estimate=0.01 --json");
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((report["device"].as_str(), run.err.as_str()), (Some("cpu"), ""));
}

#[test]
fn a_small_job_takes_the_cpu() {
    assert_eq!(Counter::new(14).run(&Control::new()).unwrap().device, Device::Cpu);
}

mod real_gpu {
    use super::*;

    fn on_gpu(counter: Counter) -> u128 {
        let tally = counter.device(Device::Gpu).run(&Control::new()).unwrap();
        assert_eq!(tally.device, Device::Gpu);
        tally.count
    }

    #[test]
    #[ignore = "needs an NVIDIA GPU"]
    fn gives_the_published_counts() {
        assert!(!gpus().is_empty());
        for (n, all, _) in published().filter(|&(n, ..)| (12..=21).contains(&n)) {
            assert_eq!(on_gpu(Counter::new(n)), all, "n = {n}");
        }
    }

    #[test]
    #[ignore = "needs an NVIDIA GPU"]
    fn counts_a_puzzle_in_little_memory() {
        let mut puzzle = Puzzle::new(18);
        puzzle.place(Square::new(3, 7)).unwrap();
        puzzle.block(Square::new(9, 9)).unwrap();
        let counter = Counter::new(puzzle).memory((gpus().len() * 256 + 64) << 20);
        let on_cpu = counter.clone().device(Device::Cpu).run(&Control::new()).unwrap();
        assert_eq!(on_gpu(counter), on_cpu.count);
    }

    #[test]
    #[ignore = "needs an NVIDIA GPU"]
    fn units_of_large_boards_pass_an_audit() {
        let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
        for (n, shards) in [(23, 1000), (24, 1000), (26, 10_000)] {
            let file = folder.path().join(format!("{n}.ckpt"));
            let counter = Counter::new(n).device(Device::Gpu).checkpoint(&file);
            counter.run_shard(Shard::new(shards / 3, shards).unwrap(), &control).unwrap();
            let audit = Auditor::new().sample(8).seed(51).run(&[file], &control).unwrap();
            assert!(audit.passed() && audit.checked > 0, "n = {n}: {audit:?}");
        }
    }
}
