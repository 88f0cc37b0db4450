//! Min-conflicts: a local search, which mends a full board and builds no tree.

use super::{OnStep, State, Step};
use crate::find::{Random, ones};
use crate::{Result, Square};

/// Small boards often trap the search, so it starts afresh after this many moves for each row.
const MOVES_PER_ROW: usize = 5;
const MAX_STARTS: usize = 50;

pub(super) fn run(start: &State, seed: u64, on_step: &mut impl OnStep) -> Result<()> {
    let mut search = Repair { state: *start, random: Random::new(seed), on_step };
    if start.free_rows().all(|row| start.unblocked(row) != 0) {
        for attempt in 0..MAX_STARTS {
            if attempt > 0 {
                search.take(Step::Restart)?;
            }
            search.scatter()?;
            if search.mend()? {
                return search.take(search.state.solution());
            }
        }
    }
    search.take(Step::GiveUp)
}

struct Repair<'a> {
    state: State,
    random: Random,
    on_step: &'a mut dyn OnStep,
}

impl Repair<'_> {
    fn take(&mut self, step: Step) -> Result<()> {
        self.state.apply(&step);
        (self.on_step)(step)
    }

    fn scatter(&mut self) -> Result<()> {
        for row in self.state.free_rows() {
            let columns: Vec<_> = ones(self.state.unblocked(row)).collect();
            let square = Square::new(row, self.random.pick(&columns));
            self.take(Step::Place(square))?;
        }
        Ok(())
    }

    /// Whether the board was solved before the moves ran out.
    fn mend(&mut self) -> Result<bool> {
        for _ in 0..MOVES_PER_ROW * self.state.n() {
            let attacked = self.attacked_queens();
            if attacked.is_empty() {
                break;
            }
            let queen = self.random.pick(&attacked);
            self.move_within_row(queen)?;
        }
        Ok(self.attacked_queens().is_empty())
    }

    /// Those that may move.
    fn attacked_queens(&self) -> Vec<Square> {
        let own = self.state.queens().filter(|queen| !self.state.is_given(queen.row));
        own.filter(|&queen| self.state.clashes(queen) > 0).collect()
    }

    fn move_within_row(&mut self, queen: Square) -> Result<()> {
        let state = self.state;
        let row = (0..state.n() as u32).map(|col| Square::new(queen.row, col));
        let weigh = |square| (!state.is_blocked(square)).then(|| state.clashes(square));
        let clashes: Vec<_> = row.clone().map(weigh).collect();
        let fewest = *clashes.iter().flatten().min().expect("her own square is not blocked");
        let best: Vec<_> = row.filter(|to| clashes[to.col as usize] == Some(fewest)).collect();

        self.take(Step::Lift { square: queen, clashes })?;
        let square = self.random.pick(&best);
        self.take(Step::Move { square, clashes: fewest })
    }
}
