//! Watch: any moment of a search, ready to draw.

mod board;
mod memory;
mod tree;

use queens::explain::{Language, Method, Step, Timeline, Totals};
use queens::{Error, Puzzle, Result};
use serde::{Deserialize, Serialize};

use crate::picture::{self, Picture};
use crate::setup::Setup;
pub use tree::View;

#[derive(Deserialize, PartialEq)]
pub struct Search {
    method: String,
    setup: Setup,
    /// In digits, since a script's numbers have only 53 bits.
    seed: String,
}

/// Where a button or a key leads from the current step.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    NextSolution,
    PreviousSolution,
    #[serde(untagged)]
    Node(tree::Direction),
}

pub struct Watch {
    pub search: Search,
    puzzle: Puzzle,
    timeline: Timeline,
}

/// What stays the same throughout a search.
#[derive(Serialize)]
pub struct Outline {
    steps: u64,
    totals: Totals,
    contradictory: bool,
    overview: Option<tree::Overview>,
    /// For `repair`: the pairs of queens that attack each other, at each step from 0, while the
    /// board is full.
    clashes: Vec<Option<usize>>,
}

#[derive(Serialize)]
pub struct Frame {
    number: u64,
    step: Option<Step>,
    sentence: String,
    totals: Totals,
    board: Picture,
    memory: memory::Table,
    tree: Option<tree::Window>,
}

#[derive(Serialize)]
pub struct Solution {
    step: u64,
    columns: Vec<u32>,
}

impl Watch {
    pub fn new(search: Search) -> Result<Watch> {
        let (method, puzzle): (Method, _) = (search.method.parse()?, search.setup.puzzle()?);
        let seed =
            search.seed.parse().map_err(|_| Error::Invalid("the seed is no number".into()))?;
        let timeline = Timeline::new(method, puzzle.clone(), seed)?;
        Ok(Watch { search, puzzle, timeline })
    }

    pub fn totals(&self) -> Totals {
        self.timeline.totals()
    }

    pub fn outline(&mut self) -> Outline {
        let (totals, mut state) = (self.timeline.totals(), self.timeline.step(0).state);
        let mut clashes = vec![None];
        for step in self.timeline.recorded() {
            state.apply(step);
            // A lifted queen's clashes are not mended yet.
            let board =
                if let Step::Lift { square, .. } = *step { state.with(square) } else { state };
            let is_full = board.free_rows().next().is_none();
            clashes.push(is_full.then(|| picture::clashes(&board).len()));
        }
        let contradictory = self.puzzle.contradiction().is_some();
        let overview = tree::Overview::of(&mut self.timeline);
        Outline { steps: totals.steps(), totals, contradictory, overview, clashes }
    }

    pub fn frame(&mut self, step: u64, language: Language, view: View) -> Frame {
        let moment = self.timeline.step(step);
        let number = moment.totals.steps();
        Frame {
            number,
            sentence: moment.sentence(language),
            totals: moment.totals,
            board: board::picture(&self.puzzle, &moment),
            memory: memory::Table::of(&moment),
            tree: tree::Window::of(&mut self.timeline, number, view),
            step: moment.step,
        }
    }

    pub fn jump(&mut self, step: u64, target: Target) -> u64 {
        let solution = match target {
            Target::NextSolution => self.timeline.step(step).totals.solutions + 1,
            Target::PreviousSolution => self.timeline.step(step.saturating_sub(1)).totals.solutions,
            Target::Node(direction) => {
                return tree::neighbour(&mut self.timeline, step, direction).unwrap_or(step);
            }
        };
        self.timeline.solution(solution).totals.steps()
    }

    /// Up to `count` solutions, after the first `skipped`.
    pub fn gallery(&mut self, skipped: u64, count: u64) -> Vec<Solution> {
        let last = self.timeline.totals().solutions.min(skipped + count);
        let moments = (skipped + 1..=last).map(|number| self.timeline.solution(number));
        moments
            .map(|moment| Solution {
                step: moment.totals.steps(),
                columns: moment.state.queens().map(|queen| queen.col).collect(),
            })
            .collect()
    }
}
