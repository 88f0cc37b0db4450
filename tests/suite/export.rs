//! `queens export`.

use proptest::prelude::*;
use queens::format::Formula;
use queens::{Control, Puzzle, Square};

use crate::common::{command, oracle, puzzles, queens, run, seeded};

struct Cnf {
    variables: usize,
    clauses: Vec<Vec<i32>>,
}

impl Cnf {
    fn of(puzzle: &Puzzle) -> Cnf {
        let mut text = Vec::new();
        Formula::new(puzzle).unwrap().write(&mut text, &Control::new()).unwrap();
        Cnf::parse(str::from_utf8(&text).unwrap())
    }

    /// As strictly as any solver reads it.
    fn parse(text: &str) -> Cnf {
        let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
        let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
        let heading: Vec<i32> = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
        let clauses: Vec<Vec<i32>> =
            lines.map(|line| numbers(line.strip_suffix(" 0").unwrap())).collect();
        assert_eq!(clauses.len(), heading[1] as usize);
        assert!(clauses.iter().flatten().all(|literal| (1..=heading[0]).contains(&literal.abs())));
        Cnf { variables: heading[0] as usize, clauses }
    }

    /// The true variables of each model in which the `assumed` literals hold.
    fn models(&self, assumed: &[i32]) -> Vec<Vec<usize>> {
        let mut values = vec![0; self.variables + 1];
        for literal in assumed {
            values[literal.unsigned_abs() as usize] = literal.signum();
        }
        let mut models = Vec::new();
        self.extend(values, &mut models);
        models
    }

    fn extend(&self, mut values: Vec<i32>, models: &mut Vec<Vec<usize>>) {
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for clause in &self.clauses {
                let value =
                    |literal: &i32| values[literal.unsigned_abs() as usize] * literal.signum();
                let mut possible = clause.iter().filter(|literal| value(literal) >= 0);
                let Some(first) = possible.next() else { return };
                if value(first) == 0 && possible.next().is_none() {
                    values[first.unsigned_abs() as usize] = first.signum();
                    is_settled = false;
                }
            }
        }
        let Some(free) = (1..=self.variables).find(|&variable| values[variable] == 0) else {
            return models.push((1..=self.variables).filter(|&each| values[each] > 0).collect());
        };
        for value in [1, -1] {
            values[free] = value;
            self.extend(values.clone(), models);
        }
    }
}

fn variables(columns: &[u32]) -> Vec<usize> {
    columns.iter().enumerate().map(|(row, &col)| row * columns.len() + col as usize + 1).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_models_are_the_solutions(puzzle in prop_oneof![puzzles(7), (0..=7usize).prop_map(Puzzle::new)]) {
        let solutions: Vec<_> = oracle(&puzzle).iter().map(|columns| variables(columns)).collect();
        prop_assert_eq!(Cnf::of(&puzzle).models(&[]), solutions);
    }
}

#[test]
fn long_lines_hold_one_queen_and_their_helpers_add_no_models() {
    let n = 50;
    let cnf = Cnf::of(&Puzzle::new(n));
    assert!(cnf.variables > n * n && cnf.clauses.len() < 20 * n * n);
    let mut random = fastrand::Rng::with_seed(51);
    for seed in 0..5 {
        let board = queens::find::find(&n.into(), Some(seed), &Control::new()).unwrap().unwrap();
        let assumed = Vec::from_iter(variables(board.columns()).iter().map(|&queen| queen as i32));
        assert_eq!(cnf.models(&assumed).len(), 1);
    }
    let mut clashes = 0;
    while clashes < 200 {
        let [a, b] = [(); 2].map(|()| Square::new(random.u32(..n as u32), random.u32(..n as u32)));
        if a != b && queens::Line::between(a, b).is_some() {
            let assumed = [a, b].map(|queen| (queen.row * n as u32 + queen.col + 1) as i32);
            assert!(cnf.models(&assumed).is_empty(), "{a} and {b}");
            clashes += 1;
        }
    }
}

#[test]
fn check_reads_a_model_back_and_ignores_the_helpers() {
    let n = 40;
    let cnf = Cnf::of(&Puzzle::new(n));
    let board = queens::find::find(&n.into(), None, &Control::new()).unwrap().unwrap();
    let assumed = Vec::from_iter(variables(board.columns()).iter().map(|&queen| queen as i32));
    let model = cnf.models(&assumed).remove(0);
    let literal =
        |variable| format!("{}{variable} ", if model.contains(&variable) { "" } else { "-" });
    let output =
        format!("s SATISFIABLE\nv {}0\n", String::from_iter((1..=cnf.variables).map(literal)));
    let run = run(&mut command("check --size 40"), output.as_bytes());
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn the_command_takes_a_puzzle_and_refuses_a_huge_one() {
    let run = queens("export 4 --place b4");
    assert_eq!((run.code, Cnf::parse(&run.out).models(&[])), (0, vec![variables(&[1, 3, 0, 2])]));
    let run = queens("export 1001");
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("n = 1000"), "{run:?}");
}
