//! The board at one step.

use queens::Puzzle;
use queens::explain::{Method, Moment, Step};

use super::memory::scans;
use crate::picture::{Picture, open_squares};

pub fn picture(puzzle: &Puzzle, moment: &Moment) -> Picture {
    let Moment { method, step, state, .. } = moment;
    let mut picture = Picture::new(puzzle, state);
    picture.row = moment.dead_row();

    // The sentence of a backtrack tells what was wrong while the queen still stood.
    let described =
        if let Some(Step::Backtrack(queen)) = *step { state.with(queen) } else { *state };
    if *method == Method::Repair {
        picture.count_clashes(state);
    } else {
        picture.shade(&described);
    }
    if *method == Method::Repair || step.is_none() {
        picture.join_clashes(state);
    }
    if method.looks_ahead() {
        picture.mark("remaining", open_squares(&described));
    }
    if *method == Method::Scan {
        picture.mark("scanned", scans(moment).into_iter().flat_map(|scan| scan.squares));
    }

    let Some(step) = step else { return picture };
    picture.mark("frame", step.square());
    match *step {
        Step::Try(square) | Step::Backtrack(square) => picture.mark("ghost", [square]),
        Step::Lift { square, .. } => picture.row = Some(square.row),
        Step::Solution { .. } => picture.mark("solved", state.queens()),
        Step::Reject { square, attacker, .. } => {
            picture.attack(attacker, square);
            picture.mark("cross", Some(square).filter(|&square| !state.has_queen(square)));
        }
        _ => {}
    }
    picture
}
