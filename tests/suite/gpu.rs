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

/// The failure paths, on a stand-in for NVIDIA's driver whose kernels do nothing.
#[cfg(target_os = "linux")]
mod stand_in {
    use std::process::Command;
    use std::sync::LazyLock;
    use std::{env, fs};

    use super::*;
    use crate::scratch::assert_says;

    /// Long enough for a GPU to gain, were it counted.
    const LARGE_JOB: &str = "count 22 --threads 2 --estimate=0.01 --json";

    /// Holds the stand-in, and a `libcuda.so` that is no driver.
    static FOLDER: LazyLock<&str> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/stand-in");
        fs::create_dir_all(folder).unwrap();
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stand_in_driver.rs"));
        rustc.args(["--edition=2024", "--crate-type=cdylib", "-o"]);
        assert!(rustc.arg(format!("{folder}/libcuda.so.1")).status().unwrap().success());
        fs::write(format!("{folder}/libcuda.so"), "a stub").unwrap();
        folder
    });

    fn with_driver(cards: &str, failure: &str, args: &str) -> Run {
        let settings = [("LD_LIBRARY_PATH", *FOLDER), ("CARDS", cards), ("FAILURE", failure)];
        run(command(args).envs(settings), b"")
    }

    /// What `auto` says, once it has settled on the CPU.
    #[track_caller]
    fn on_cpu(cards: &str, failure: &str, args: &str) -> String {
        let run = with_driver(cards, failure, args);
        assert_eq!(run.code, 0, "{run:?}");
        let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(report["device"], "cpu");
        run.err
    }

    #[test]
    fn a_failure_sends_auto_to_the_cpu_and_ends_a_count_that_asked_for_the_gpu() {
        for (failure, cause) in [
            ("", "Large failed its self-check, with 0"),
            ("cuInit 34", "stub"),
            ("cuInit 36", "CUDA error 36"),
            ("cuCtxCreate_v2 226", "CUDA error 226"),
            ("cuModuleLoadData 222", "CUDA error 222"),
            ("cuMemAlloc_v2 2", "Large: out of memory"),
            ("cuLaunchKernel 915", "CUDA error 915"),
            ("cuStreamSynchronize 123456", "CUDA error 123456"),
        ] {
            let err = on_cpu("Large 132 80000", failure, LARGE_JOB);
            assert_says(&err, cause);
            assert_says(&err, "counting on the CPU");

            let run = with_driver("Large 132 80000", failure, "count 14 --device gpu");
            assert_eq!((run.code, run.out.as_str()), (2, ""), "{run:?}");
            assert_says(&run.err, cause);
            assert_says(&run.err, "--device cpu");
        }
    }

    #[test]
    fn auto_weighs_only_the_cards_that_it_can_use() {
        let err = on_cpu("Full 6 100,Small 2 2000", "", LARGE_JOB);
        assert_says(&err, "Full has only 100 MiB free");
        assert!(!err.contains("self-check"), "{err}");
        assert_says(&on_cpu("Small 6 2000,Large 132 80000", "", LARGE_JOB), "Large failed");
    }

    #[test]
    fn auto_says_nothing_where_no_gpu_would_gain() {
        assert_eq!(on_cpu("Small 2 2000", "", LARGE_JOB), "");
        assert_eq!(on_cpu("", "cuInit 100", LARGE_JOB), "");
        assert_eq!(on_cpu("", "cuInit 999", "count 14 --json"), "");
        // The CPU's lead grows with the board.
        let err = with_driver("Middling 10 8000", "", "count 28 --threads 2 --time-limit 0.1").err;
        assert!(!err.contains("GPU"), "{err}");
        assert_says(&on_cpu("Middling 10 8000", "", LARGE_JOB), "Middling failed");
    }

    #[test]
    fn the_version_names_the_cards() {
        assert_says(&with_driver("One 8 900,Two 8 900", "", "--version").out, "GPU: One, Two");
    }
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
