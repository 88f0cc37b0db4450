//! All n² squares in one record: as zeros and ones, or as the model that a SAT solver prints.

use super::{Context, Found, row};
use crate::{Notation, Position, Square, format::Shape};

/// The bits of squares that are all empty or queens.
pub fn of_squares(squares: &str) -> Option<Vec<i32>> {
    let bit =
        |char| matches!(char, 'Q' | 'q' | '1').then_some(1).or(row::is_empty(char).then_some(0));
    let is_square = squares.len().isqrt().pow(2) == squares.len();
    is_square.then(|| squares.chars().map(bit).collect())?
}

/// Whether `bits` are a whole board, since they have too many queens or squares for one row.
pub fn is_flat(bits: &[i32], context: &Context) -> bool {
    if !bits.iter().all(|bit| matches!(bit, 0 | 1)) || !context.allows(Shape::Bits) {
        return false;
    }
    let (n, queens) = (bits.len().isqrt(), bits.iter().sum::<i32>() as usize);
    let is_likely = n >= 4 && (2 * queens > n || context.hints.n == Some(n));
    n * n == bits.len() && (is_likely || context.hints.shape.is_some())
}

pub fn flat(bits: &[i32]) -> Result<Found, String> {
    let queens = (0..bits.len()).filter(|&index| bits[index] == 1);
    with_queens(bits.len().isqrt(), queens, Shape::Bits)
}

/// Whether `text` starts as the output of a SAT solver does.
pub fn is_solver_output(text: &str) -> bool {
    let marks = ["s SATISFIABLE", "s UNSATISFIABLE", "v -1 ", "v 1 -2 "];
    let lines = || text.lines().take(1_000);
    lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)))
        || lines().filter(|line| line.starts_with("c ")).count() > 900
}

/// Whether `numbers` are the variables from 1 on, each true or negated.
pub fn is_model(numbers: &[i32], context: &Context) -> bool {
    let literals = numbers.strip_suffix(&[0]).unwrap_or(numbers);
    let counts = literals.iter().zip(1..).all(|(literal, index)| literal.unsigned_abs() == index);
    context.hints.shape == Some(Shape::Model)
        || context.is_solver_output
        || counts && literals.len() >= 16 && literals.iter().any(|&literal| literal < 0)
}

/// The board of a model, in which square r,c is variable r·n + c + 1. Later ones are helpers.
pub fn model(literals: &[i32], n: Option<usize>) -> Result<Found, String> {
    let last = literals.iter().map(|literal| literal.unsigned_abs() as usize).max().unwrap_or(0);
    let trues =
        literals.iter().filter(|&&literal| literal > 0).map(|&literal| literal as usize - 1);
    let side = last.isqrt();
    let has_only_squares =
        side * side == last && literals.len() >= last && trues.clone().count() <= 2 * side;
    match n.or(has_only_squares.then_some(side)) {
        None => Err("the model has other variables than the squares: give --size N".into()),
        Some(n) if n > side && literals.iter().any(|&literal| literal < 0) => {
            Err(format!("the model has only {last} variables, too few for n = {n}"))
        }
        Some(n) => with_queens(n, trues.filter(|&index| index < n.saturating_mul(n)), Shape::Model),
    }
}

fn with_queens(
    n: usize,
    indices: impl Iterator<Item = usize>,
    shape: Shape,
) -> Result<Found, String> {
    let mut position = Position::sparse(n, 0, Notation::FromZero)?;
    indices.for_each(|index| position.place(Square::new((index / n) as u32, (index % n) as u32)));
    Ok(Found { position, shape, base: None })
}
