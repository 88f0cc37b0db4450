//! Tests of `count --checkpoint`: whatever happens to a run or its file, the total stays right.

use std::fs::{self, File};
use std::{thread, time::Duration};

use queens::Control;
use queens::count::Counter;

use crate::scratch::{Scratch, assert_says, large_puzzle, sparse_puzzle};

const Q14: &str = "365596";

#[test]
fn a_finished_checkpoint_gives_the_total_again_and_stays_as_it_is() {
    for (count, total) in [
        ("0", "1"),
        ("3", "0"),
        ("8 --place b4 --place d5", "2"),
        ("14", Q14),
        ("14 --unique", "45752"),
        ("20 --place 0,0 --place 5,5", "0"),
    ] {
        let (scratch, args) = (Scratch::new(), format!("count {count} --checkpoint c"));
        scratch.expect(&args, 0, total);
        let file = scratch.read("c");
        scratch.expect(&args, 0, total);
        assert_eq!(scratch.read("c"), file, "{count}");
    }
}

#[test]
fn a_resumed_count_trusts_its_records_instead_of_counting_them_again() {
    let scratch = Scratch::new();
    scratch.shards("14", [0], 2);
    scratch.forge("0-2", 3, 3000);
    assert_says(&scratch.expect("count 14 --checkpoint 0-2 --threads 3", 0, "366596"), "resuming");
    assert_eq!(scratch.records("0-2").len(), scratch.values("0-2").len());
}

#[test]
fn fifty_kills_never_change_the_total() {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(51));
    let (args, total) = ("count 18 --threads 2 --checkpoint c", "666090624");
    let (mut kills, mut kills_with_records) = (0, 0);
    while kills < 50 {
        let before = scratch.records("c");
        let wanted = before.len() + rng.usize(..40).saturating_sub(15);
        let mut child = scratch.start(args, || scratch.records("c").len() >= wanted);
        thread::sleep(Duration::from_micros(rng.u64(..8000)));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(scratch.records("c").starts_with(&before));
        if output.stdout.is_empty() {
            assert!(!matches!(output.status.code(), Some(2 | 3 | 101)), "{output:?}");
            kills += 1;
            kills_with_records += usize::from(!before.is_empty());
        } else {
            assert_eq!(output.stdout.trim_ascii(), total.as_bytes());
            fs::remove_file(scratch.path("c")).unwrap();
        }
    }
    assert!(kills_with_records > 0);
    assert!(!scratch.expect(args, 0, total).contains("damaged"));
    assert_eq!(scratch.records("c").len(), scratch.values("c").len(), "no unit is counted twice");
}

/// Counts n = 12 from a file with these bytes. Gives the notices, or the refusal.
fn resume_12(scratch: &Scratch, bytes: &[u8]) -> Result<String, String> {
    scratch.write("c", bytes);
    let (counter, control) = (Counter::new(12).checkpoint(scratch.path("c")), Control::new());
    assert_eq!(counter.run(&control).map_err(|error| error.to_string())?.count, 14_200);
    let notices = control.take_notices().concat();
    assert_eq!(counter.run(&control).unwrap().count, 14_200);
    assert!(!control.take_notices().concat().contains("damaged"), "damage is reported once");
    Ok(notices)
}

fn whole_12(scratch: &Scratch) -> String {
    scratch.expect("count 12 --checkpoint whole", 0, "14200");
    scratch.read("whole")
}

#[test]
fn a_file_that_is_cut_off_anywhere_resumes() {
    let scratch = Scratch::new();
    let whole = whole_12(&scratch);
    for length in (0..=whole.len()).filter(|length| length % 3 == 0 || whole.len() - length < 3) {
        let notices = resume_12(&scratch, &whole.as_bytes()[..length]).unwrap();
        assert!(!notices.contains("damaged"), "{length} bytes: {notices}");
    }
    // After a power cut, the end of a file can be zeros.
    resume_12(&scratch, &[&whole.as_bytes()[..200], &[0; 4096]].concat()).unwrap();
}

#[test]
fn a_changed_bit_is_reported_and_never_changes_the_total() {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(51));
    let whole = whole_12(&scratch).into_bytes();
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for at in (0..whole.len() - 1).step_by(3) {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << rng.choice([0, 1, 2, 3, 4, 6, 7]).unwrap();
        match resume_12(&scratch, &bytes) {
            Ok(notices) => assert_says(&notices, "damaged"),
            Err(_) => assert!(at <= header && fs::read(scratch.path("c")).unwrap() == bytes),
        }
    }
}

#[test]
fn damage_is_named_by_file_and_line() {
    let scratch = Scratch::new();
    scratch.expect("count 14 --checkpoint c", 0, Q14);
    scratch.edit("c", 7, |line| line.replacen(' ', " 3", 1));
    assert_says(&scratch.expect("count 14 --checkpoint c", 0, Q14), "c: line 7 is damaged");
}

#[test]
fn lines_that_are_no_records_of_this_count_are_damage() {
    let scratch = Scratch::new();
    let whole = whole_12(&scratch);
    scratch.expect("count 13 --checkpoint other", 0, "73712");
    let sealed = [
        "99999 3",
        "0 340282366920938463463374607431768211455",
        "left 5,2",
        "left 0-99999",
        "0 -3",
    ];
    let sealed = sealed.map(|text| scratch.seal("whole", text) + "\n");
    for stray in sealed.into_iter().chain([scratch.read("other")]) {
        assert_says(&resume_12(&scratch, (whole.clone() + &stray).as_bytes()).unwrap(), "damaged");
    }
}

#[test]
fn a_file_that_went_through_an_editor_or_cat_is_sound() {
    let scratch = Scratch::new();
    let whole = whole_12(&scratch);
    for text in [
        format!("\u{feff}{}", whole.replace('\n', "\r\n")),
        whole.replace('\n', " \n\n"),
        whole.trim_end().into(),
        whole.repeat(2),
    ] {
        let notices = resume_12(&scratch, text.as_bytes()).unwrap();
        assert!(!notices.contains("damaged") && scratch.read("c").trim_end() == text.trim_end());
    }
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let scratch = Scratch::new();
    let whole = whole_12(&scratch);
    scratch.write("other-plan", whole.replacen("plan=1", "plan=0", 1));
    scratch.edit("other-plan", 1, |line| {
        let subject = line.split_once(" program=").unwrap().0;
        format!("{subject} {}", scratch.seal("other-plan", "program=0.0.1"))
    });
    for (count, text, cause) in [
        ("13", whole.clone(), "another count: n = 12, not n = 13"),
        ("12 --block 0,0", whole.clone(), "another count"),
        ("12", "my thesis\n".into(), "not a checkpoint"),
        ("12", "no line break".into(), "not a checkpoint"),
        ("12", format!("\n{whole}"), "not a checkpoint"),
        ("12", whole.replace('\n', "\r"), "header is damaged"),
        ("12", whole.replace('\n', " "), "header is damaged"),
        ("13", whole.replacen("n=12", "n=13", 1), "line 1: the header is damaged"),
        ("12", whole.replacen("checkpoint 1", "checkpoint 2", 1), "format 2"),
        ("12", scratch.read("other-plan"), "plan 0"),
    ] {
        scratch.write("c", &text);
        let err = scratch.expect(&format!("count {count} --checkpoint c"), 2, "");
        assert_says(&err, "c: ");
        assert_says(&err, cause);
        assert_eq!(scratch.read("c"), text);
    }
    assert_says(&scratch.expect("count 12 --checkpoint .", 2, ""), "regular file");
    assert_says(&scratch.expect("count 12 --checkpoint nowhere/c", 2, ""), "nowhere/c");
    assert_says(&scratch.expect("count 40 --place 0,0 --checkpoint new", 2, ""), "32 rows");
    assert!(!scratch.path("new").exists());
}

#[test]
fn a_file_in_use_is_refused_and_left_untouched() {
    let scratch = Scratch::new();
    scratch.shards("14", [0], 2);
    let (text, holder) = (scratch.read("0-2"), File::open(scratch.path("0-2")).unwrap());
    holder.lock().unwrap();
    assert_says(&scratch.expect("count 14 --checkpoint 0-2", 2, ""), "in use");
    drop(holder);
    assert_eq!(scratch.read("0-2"), text);

    let mut running =
        scratch.start("count 26 --threads 1 --checkpoint c", || scratch.read("c").contains("run "));
    let second = scratch.queens("count 26 --checkpoint c --time-limit 5");
    running.kill().and_then(|()| running.wait()).unwrap();
    assert_eq!(second.code, 2);
    assert_says(&second.err, "in use");
}

#[test]
fn a_time_limit_saves_and_exits_with_3() {
    let scratch = Scratch::new();
    assert_says(&scratch.expect("count 26 --checkpoint c --time-limit 0.05", 3, ""), "saved in c");
    assert_says(&scratch.read("c"), "n=26");
}

#[test]
fn a_long_plain_search_is_saved_in_parts() {
    let (scratch, args) =
        (Scratch::new(), format!("count {} --threads 1 --checkpoint c", sparse_puzzle()));
    let mut child = scratch.start(&args, || !scratch.records("c").is_empty());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_says(&scratch.expect(&format!("{args} --time-limit 0"), 3, ""), "resuming");
}

#[test]
fn a_puzzle_above_32_is_saved_sharded_and_audited() {
    let (scratch, count) = (Scratch::new(), large_puzzle(18));
    let listed = scratch.queens(&format!("solve {count} --format columns")).out.lines().count();
    scratch.shards(&count, 0..2, 2);
    assert!(listed > 0 && scratch.records("0-2").len() > 1 && scratch.records("1-2").len() > 1);
    scratch.expect("merge 0-2 1-2", 0, &listed.to_string());
    assert_eq!(scratch.queens("audit 0-2 1-2").code, 0);
    let resumed =
        scratch.expect(&format!("count {count} --checkpoint 0-2"), 0, &listed.to_string());
    assert_says(&resumed, "resuming");
}

#[test]
fn the_units_of_an_impossible_puzzle_are_recorded_without_being_counted() {
    let blocked = (22..24).flat_map(|row| (2..24).map(move |col| format!(" --block {row},{col}")));
    let (scratch, count) = (Scratch::new(), format!("24{}", String::from_iter(blocked)));
    scratch.shards(&count, 0..2, 2);
    scratch.expect("merge 0-2 1-2", 0, "0");
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_count_moves_between_a_real_gpu_and_the_cpu() {
    for (first, second) in [("gpu", "cpu"), ("cpu", "gpu")] {
        let scratch = Scratch::new();
        scratch.shards(&format!("18 --device {first}"), [0], 2);
        scratch.expect(&format!("count 18 --device {second} --checkpoint 0-2"), 0, "666090624");
    }
}

#[cfg(unix)]
mod unix {
    use std::process::Command;

    use super::*;
    use crate::common::{Run, run};

    #[test]
    fn signals_save_and_exit_with_3() {
        let scratch = Scratch::new();
        for signal in ["INT", "TERM"] {
            let before = scratch.records("c").len();
            let child = scratch.start("count 22 --threads 1 --checkpoint c", || {
                scratch.records("c").len() > before
            });
            let kill = format!("kill -s {signal} {0}; kill -s {signal} {0}", child.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &[][..]));
            assert_says(&String::from_utf8_lossy(&output.stderr), "saved in c");
            assert!(scratch.read("c").ends_with('\n'));
        }
    }

    /// Runs the binary under a `ulimit`.
    fn limited(scratch: &Scratch, limit: &str, args: &str) -> Run {
        let script = format!("ulimit {limit}; exec \"$0\" {args}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_queens")]).env("QUEENS_STATE_DIR", "state");
        run(shell.current_dir(scratch.path(".")), b"")
    }

    #[test]
    fn a_full_disk_is_exit_2_and_keeps_what_fitted() {
        let scratch = Scratch::new();
        let full = limited(&scratch, "-f 1", "count 16 --checkpoint c");
        assert_eq!((full.code, full.out.as_str()), (2, ""));
        assert_says(&full.err, "c: ");
        assert_says(&scratch.expect("count 16 --checkpoint c", 0, "14772512"), "resuming");

        for args in ["merge c -o all", "solve 10 >boards", "explain 4 --html page"] {
            let full = limited(&scratch, "-f 1", args);
            assert_eq!((full.code, full.out.as_str()), (2, ""), "{args}");
            assert_says(&full.err, "too large");
        }
        scratch.expect("merge c -o all", 0, "14772512");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn too_little_memory_is_exit_2() {
        for args in ["count 30 --threads 2 --memory 8G --time-limit 60", "find 100000000 --seed 1"]
        {
            let run = limited(&Scratch::new(), "-v 100000", args);
            assert_eq!((run.code, run.out.as_str()), (2, ""), "{args}: {}", run.err);
            assert_says(&run.err, "out of memory");
        }
    }
}
