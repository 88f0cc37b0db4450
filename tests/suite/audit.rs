//! Tests of `audit`.

use queens::Control;
use queens::count::Auditor;

use crate::scratch::{Scratch, assert_says};

#[test]
fn sound_records_pass_by_both_methods() {
    for count in ["6", "13", "14", "13 --place 2,5 --block 0,0"] {
        let scratch = Scratch::new();
        scratch.shards(count, 0..2, 2);
        let units = scratch.records("0-2").len() + scratch.records("1-2").len();
        for method in ["", "--plain"] {
            let run = scratch.queens(&format!("audit 0-2 1-2 --sample 100000 {method}"));
            assert_eq!((run.code, run.err.as_str()), (0, ""), "{count} {method}");
            assert_says(&run.out, &format!("{units} of {units} sampled records agree"));
        }
    }
}

#[test]
fn a_wrong_record_is_named_by_both_methods() {
    let scratch = Scratch::new();
    scratch.shards("14", [1], 2);
    let value = scratch.records("1-2")[3].1;
    let unit = scratch.forge("1-2", 6, 24);
    for method in ["", "--plain"] {
        let run = scratch.queens(&format!("audit 1-2 --sample 100000 {method}"));
        assert_eq!(run.code, 1);
        let values = format!("recorded as {}, recomputed as {value}", value + 24);
        assert_says(&run.out, &format!("1-2: line 6: unit {unit} disagrees: {values}"));
    }
}

#[test]
fn a_named_unit_settles_records_that_contradict_each_other() {
    let scratch = Scratch::new();
    scratch.expect("count 14 --checkpoint sound", 0, "365596");
    scratch.write("forged", scratch.read("sound"));
    let [unit, other] = [6, 9].map(|line| scratch.forge("forged", line, 24));
    assert_says(&scratch.expect("merge sound forged", 1, ""), &format!("audit --unit {unit}"));
    for files in ["sound forged", "forged sound --plain"] {
        let run = scratch.queens(&format!("audit {files} --unit {unit}"));
        assert_eq!(run.code, 1);
        assert_says(&run.out, &format!("forged: line 6: unit {unit} disagrees"));
        assert_says(&run.out, "1 of 2 chosen records agree");
        assert_says(&run.err, &format!("other units disagree: {other}"));
    }
    let run = scratch.queens(&format!("audit sound --unit {unit},{other} --unit {unit}"));
    assert_eq!(run.code, 0);
    assert_says(&run.out, "2 of 2 chosen records agree");
}

#[test]
fn a_named_unit_needs_a_record() {
    let scratch = Scratch::new();
    scratch.shards("14", [0], 2);
    let absent = (0..).find(|unit| !scratch.values("0-2").contains_key(unit)).unwrap();
    assert_says(&scratch.expect(&format!("audit 0-2 --unit {absent}"), 2, ""), "no record");
    assert_says(&scratch.expect("audit 0-2 --unit 99999", 2, ""), "there is no unit 99999");
    assert_says(&scratch.expect("audit 0-2 --unit 0 --sample 3", 2, ""), "--sample");
}

#[test]
fn the_seed_chooses_the_sample_and_reaches_every_record() {
    let scratch = Scratch::new();
    scratch.shards("12", [0], 1);
    let records = scratch.records("0-1").len();
    for line in 3..3 + records {
        scratch.forge("0-1", line, 3);
    }
    let sample = |auditor: Auditor| {
        let audit = auditor.sample(4).run(&[scratch.path("0-1")], &Control::new()).unwrap();
        (audit.seed, audit.mismatches.iter().map(|mismatch| mismatch.unit).collect::<Vec<_>>())
    };
    let (seed, units) = sample(Auditor::new());
    assert_eq!((units.len(), &units), (4, &sample(Auditor::new().seed(seed)).1));
    let reached = (0..100).flat_map(|seed| sample(Auditor::new().seed(seed)).1);
    assert_eq!(reached.collect::<std::collections::BTreeSet<_>>().len(), records);
}

#[test]
fn damage_fails_an_audit_until_it_is_counted_again() {
    let scratch = Scratch::new();
    scratch.shards("13", [0], 2);
    scratch.edit("0-2", 4, |line| line.replacen(' ', " 1", 1));
    let run = scratch.queens("audit 0-2");
    assert_eq!(run.code, 1);
    assert_says(&run.err, "line 4 is damaged");
    scratch.shards("13", [0], 2);
    assert_eq!(scratch.queens("audit 0-2").code, 0);
}

#[test]
fn an_audit_that_checked_nothing_does_not_pass() {
    let scratch = Scratch::new();
    scratch.expect("count 14 --checkpoint c --time-limit 0", 3, "");
    assert_says(&scratch.expect("audit c", 2, ""), "no records");
    scratch.expect("count 14 --checkpoint c", 0, "365596");
    assert_says(&scratch.expect("audit c --sample 0", 2, ""), "at least 1");
    scratch.expect("audit c --time-limit 0", 3, "");
}

#[test]
fn a_plain_audit_of_a_large_board_can_be_stopped() {
    let scratch = Scratch::new();
    scratch.expect("count 30 --checkpoint c --time-limit 0", 3, "");
    scratch.write("c", scratch.read("c") + &scratch.seal("c", "5 24"));
    scratch.expect("audit c --plain --time-limit 0.2", 3, "");
}
