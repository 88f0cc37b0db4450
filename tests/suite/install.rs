//! What comes with the binary: help, the version, completions and manual pages.

use queens::InstructionSet;

use crate::common::{command, queens, run};

/// The commands that `queens --help` lists.
fn commands() -> Vec<String> {
    let help = queens("--help").out;
    let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let entries = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = entries.filter_map(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.contains(&"count".into()), "{help}");
    names
}

#[test]
fn every_help_has_examples() {
    for name in commands().into_iter().chain([String::new()]) {
        let help = queens(&format!("{name} --help"));
        assert!(help.code == 0 && help.out.contains("Examples:\n"), "{name}: {help:?}");
    }
}

#[test]
fn no_arguments_is_bad_usage_and_shows_the_help() {
    let run = queens("");
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("Examples:"), "{run:?}");
}

#[test]
fn the_version_names_the_instruction_set_in_use() {
    let version = |set: Option<&str>| {
        let mut command = command("--version");
        run(command.env_remove("QUEENS_SIMD").envs(set.map(|set| ("QUEENS_SIMD", set))), b"")
    };
    let release = env!("CARGO_PKG_VERSION");
    let start = format!("queens {release}\ninstruction set: {}\nGPU: ", InstructionSet::default());
    assert!(version(None).out.starts_with(&start));
    assert!(version(Some("portable")).out.contains("instruction set: portable\n"));
    assert_eq!(version(Some("mmx")).code, 2);
}

#[test]
fn completions_know_every_command_and_its_options() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = queens(&format!("completions {shell}")).out;
        for word in commands.iter().map(String::as_str).chain(["checkpoint", "time-limit"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    assert_eq!(queens("completions dos").code, 2);
}

#[test]
fn each_command_has_a_manual_page() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("man/man1");
    assert_eq!(run(command("man --dir").arg(&folder), b"").code, 0);
    let installed = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(installed("queens.1"), queens("man").out);
    for name in commands() {
        assert_eq!(installed(&format!("queens-{name}.1")), queens(&format!("man {name}")).out);
    }
    assert!(installed("queens-count.1").contains(r"\-\-checkpoint"));
}

#[test]
fn man_names_what_it_cannot_do() {
    let unknown = queens("man mate");
    assert!(unknown.code == 2 && unknown.err.contains("mate"), "{unknown:?}");
    let file = tempfile::NamedTempFile::new().unwrap();
    let blocked = run(command("man --dir").arg(file.path()), b"");
    assert!(blocked.code == 2 && blocked.err.contains(file.path().to_str().unwrap()));
}
