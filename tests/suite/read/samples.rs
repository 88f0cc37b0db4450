//! The files of `tests/fixtures/boards`, whose `index.tsv` has the right result for each.

use std::{fs, path::Path};

use crate::common::{command, run};

#[test]
fn every_sample_gets_its_result_or_a_refusal_with_the_line() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/boards");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    let mut failures = Vec::new();
    for row in index.lines().skip(1) {
        let [file, args, code, output, may_refuse] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let run = run(command(&args.replace("{}", file)).current_dir(&folder), b"");
        let is_right =
            run.code.to_string() == code && (output.is_empty() || run.out.trim() == output);
        if !(is_right || may_refuse == "yes" && run.code == 2 && run.err.contains("line ")) {
            failures.push(format!("{file}: {run:?}"));
        }
    }
    assert!(index.lines().count() > 1 && failures.is_empty(), "{}", failures.join("\n"));
}
