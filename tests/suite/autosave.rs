//! Tests of the saving that a count does without being asked.

use std::fs::{self, File};
use std::{io, time::Duration};

use queens::Control;
use queens::count::Counter;

use crate::scratch::{Scratch, assert_says, large_puzzle, sparse_puzzle};

const Q14: &str = "365596";

fn state(scratch: &Scratch) -> Vec<String> {
    let files = fs::read_dir(scratch.path("state")).into_iter().flatten();
    files.map(|file| format!("state/{}", file.unwrap().file_name().display())).collect()
}

/// Stops a count of n = 14 once it has its file, and gives the file's name.
fn interrupted(scratch: &Scratch) -> String {
    assert_says(&scratch.expect("count 14 --save-after 0 --time-limit 0", 3, ""), "saving to");
    state(scratch).remove(0)
}

#[test]
fn a_short_count_writes_nothing() {
    let scratch = Scratch::new();
    assert_eq!(scratch.expect("count 14", 0, Q14), "");
    scratch.expect("count 26 --time-limit 0.05", 3, "");
    assert!(!scratch.path("state").exists());
}

#[test]
fn a_killed_count_has_saved_the_units_from_before_its_file() {
    let scratch = Scratch::new();
    let saved = || state(&scratch).first().map_or(Vec::new(), |file| scratch.records(file));
    let mut child = scratch.start("count 22 --threads 1 --save-after 0.5", || !saved().is_empty());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(saved()[0].0, 0);
    assert_says(&scratch.expect("count 22 --time-limit 0", 3, ""), "resuming");
}

#[test]
fn a_long_search_is_saved_above_32_too_and_its_file_is_an_ordinary_checkpoint() {
    let (scratch, count) = (Scratch::new(), format!("count {}", large_puzzle(32)));
    let saved = || state(&scratch).first().map_or(Vec::new(), |file| scratch.records(file));
    let mut child = scratch.start(&format!("{count} --save-after 0"), || !saved().is_empty());
    child.kill().and_then(|()| child.wait()).unwrap();
    for file in [String::new(), format!("--checkpoint {}", state(&scratch)[0])] {
        assert_says(&scratch.expect(&format!("{count} {file} --time-limit 0"), 3, ""), "resuming");
    }
}

#[test]
fn a_search_resumes_the_file_of_either_plan() {
    let (scratch, count) = (Scratch::new(), format!("count {}", sparse_puzzle()));
    let saved = || state(&scratch).first().map_or(Vec::new(), |file| scratch.records(file));
    let mut child = scratch.start(&format!("{count} --save-after 0"), || !saved().is_empty());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_says(&scratch.read(&state(&scratch)[0]), "plan=2");
    assert_says(&scratch.expect(&format!("{count} --time-limit 0"), 3, ""), "resuming");

    // The file that release 0.1.0 would have left.
    fs::remove_file(scratch.path(&state(&scratch)[0])).unwrap();
    scratch.shards(&sparse_puzzle(), [1], 50);
    assert_says(&scratch.read("1-50"), "plan=1");
    let name = format!("state/count-26-{}.ckpt", scratch.seal("1-50", "").trim());
    scratch.write(&name, scratch.read("1-50"));
    let before = scratch.records(&name).len();
    let mut child = scratch.start(&count, || scratch.records(&name).len() > before);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(scratch.records(&name).len() > before);
}

#[test]
fn the_same_command_resumes_and_removes_the_file() {
    let scratch = Scratch::new();
    let file = interrupted(&scratch);
    scratch.expect(&format!("count 14 --shard 0/2 --checkpoint {file}"), 0, "");
    for (other, total) in [("13", "73712"), ("14 --place 0,0", "11892")] {
        assert!(
            !scratch
                .expect(&format!("count {other} --save-after 0"), 0, total)
                .contains("resuming")
        );
    }
    assert_eq!(state(&scratch), [file]);
    assert_says(&scratch.expect("count 14", 0, Q14), "resuming");
    assert!(state(&scratch).is_empty());
}

#[test]
fn the_file_stays_if_the_result_cannot_be_written() {
    let (scratch, (reader, writer)) = (Scratch::new(), io::pipe().unwrap());
    drop(reader);
    let mut count = scratch.command("count 14 --save-after 0");
    // Until another test's child has started, it holds a copy of the reader, and the write succeeds.
    while state(&scratch).is_empty() {
        assert!(count.stdout(writer.try_clone().unwrap()).output().unwrap().status.success());
    }
    scratch.expect(&format!("merge {}", state(&scratch)[0]), 0, Q14);
}

#[test]
fn a_file_that_cannot_be_used_gives_a_warning_and_is_left_alone() {
    let scratch = Scratch::new();
    let file = interrupted(&scratch);
    let goes_on = |cause: &str| {
        let err = scratch.expect("count 14 --save-after 0", 0, Q14);
        assert_says(&err, "warning");
        assert_says(&err, cause);
    };

    let holder = File::open(scratch.path(&file)).unwrap();
    holder.lock().unwrap();
    goes_on("in use");
    drop(holder);
    assert_says(&scratch.read(&file), "n=14");

    scratch.expect("count 14 --checkpoint c", 0, Q14);
    let sound = scratch.read("c");
    scratch.forge("c", 3, 3);
    for (text, cause) in
        [(scratch.read("c") + &sound, "disagree"), ("notes\n".into(), "not a checkpoint")]
    {
        scratch.write(&file, &text);
        goes_on(cause);
        assert_eq!(scratch.read(&file), text);
    }

    fs::remove_dir_all(scratch.path("state")).unwrap();
    scratch.write("state", "a file in the folder's place");
    goes_on("state");
}

#[cfg(target_os = "linux")]
#[test]
fn the_state_folder_is_the_one_of_xdg() {
    let scratch = Scratch::new();
    let mut count = scratch.command("count 14 --save-after 0 --time-limit 0");
    count.env_remove("QUEENS_STATE_DIR").env("XDG_STATE_HOME", scratch.path("state"));
    assert_eq!(count.output().unwrap().status.code(), Some(3));
    assert_eq!(state(&scratch), ["state/queens"]);
}

#[test]
fn the_library_saves_only_when_asked_and_leaves_the_file_to_its_caller() {
    let (scratch, control) = (Scratch::new(), Control::new());
    assert_eq!(Counter::new(14).run(&control).unwrap().autosave, None);
    let saving = Counter::new(14).autosave(scratch.path("state"), Duration::ZERO);
    let file = saving.run(&control).unwrap().autosave;
    assert_eq!(file, Some(scratch.path(&state(&scratch)[0])));
}
