//! The methods that work on a whole graph, taking turns.
//!
//! Nothing tells beforehand which will succeed. Turns are measured in steps and never in time, so
//! a seed always gives the same board.

use super::exact::{self, Backtracking};
use super::{FirstStage, Graph, Halt, Random, local::LocalSearch};
use crate::{Control, Square};

/// Up to this many empty rows and columns, the exact search ends soon, and gets most of the time.
const FEW_LINES: u64 = 128;
/// The squares that local search looks at for each turn of the exact search: at least, and for
/// each of many lines.
const SHORT_TURN: u64 = 64;
const TURN_PER_LINE: u64 = 256;
/// The first stage looks at this many squares for each one that local search does. It is much
/// quicker at it, and it soon ends.
const FIRST_STAGE_SHARE: u64 = 32;
/// Most puzzles are settled in fewer turns than this, and never pay for weights.
const TURNS_BEFORE_WEIGHTS: u64 = 8;

/// A search that can pause. It meets every solution, and may meet one more than once.
pub struct Solver {
    stage: FirstStage,
    exact: Box<dyn Backtracking>,
    /// Made when it gets its first turn.
    local: Option<LocalSearch>,
    random: Random,
    turns: u64,
    /// How much work the first stage may have done by now.
    allowance: u64,
}

impl Solver {
    pub fn new(graph: Graph, random: Random, control: &Control) -> Result<Solver, Halt> {
        let stage = FirstStage::new(graph, control)?;
        let exact = exact::start(&stage.graph, control.instruction_set())?;
        Ok(Solver { stage, exact, local: None, random, turns: 0, allowance: 0 })
    }

    /// Gives each method a turn, unless one has a queen for every row of the graph.
    pub fn turn(&mut self, control: &Control) -> Result<Option<Vec<Square>>, Halt> {
        control.check()?;
        let mut queens = self.exact.turn(&self.stage.graph)?;
        if queens.is_none() {
            queens = self.other_turns(control)?;
        }
        Ok(queens.map(|queens| [&self.stage.forced, &queens[..]].concat()))
    }

    fn other_turns(&mut self, control: &Control) -> Result<Option<Vec<Square>>, Halt> {
        self.turns += 1;
        let work = local_turn(&self.stage.graph);
        if self.turns > TURNS_BEFORE_WEIGHTS {
            self.allowance += FIRST_STAGE_SHARE * work;
        }
        while !self.stage.is_finished() && self.stage.work() < self.allowance {
            let has_changed = self.stage.step(control)?;
            if has_changed {
                self.exact = exact::start(&self.stage.graph, control.instruction_set())?;
            }
            if has_changed || self.stage.is_finished() {
                self.local = None;
            }
        }
        let FirstStage { graph, shares, .. } = &self.stage;
        let start =
            || LocalSearch::on_graph(graph, shares.as_deref(), Random::new(self.random.next()));
        Ok(self.local.get_or_insert_with(start).run(work, control)?)
    }

    pub fn into_first_stage(self) -> FirstStage {
        self.stage
    }
}

/// Among few lines, local search has a chance only where they are long.
fn local_turn(graph: &Graph) -> u64 {
    let lines = u64::from(graph.required());
    let length = 2 * u64::from(graph.squares()) / lines.max(1);
    if lines <= FEW_LINES { SHORT_TURN.max(2 * length * length) } else { TURN_PER_LINE * lines }
}
