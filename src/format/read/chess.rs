//! Lists of chess squares, such as `b4 d3 a2 c1`.

use super::cells::{is_digits, whole};
use super::{Context, Found, Purpose};
use crate::{Notation, Position, Square, format::Shape};

/// The file and rank, from 1, of a square such as `b4` or `Qb4`. `Q100` is a row of a grid.
pub fn square(word: &str) -> Option<[i32; 2]> {
    let name = word.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_lowercase));
    let (file, rank) = name.unwrap_or(word).split_at_checked(1)?;
    let is_square = is_digits(rank) && !rank.starts_with('0') && !(file == "Q" && rank.len() > 2);
    let file = Some(file.as_bytes()[0]).filter(|file| is_square && file.is_ascii_alphabetic())?;
    Some([i32::from(file % 32), whole(rank)?])
}

/// The board with these squares. Without a size, it is the smallest that they could fill.
pub fn read(squares: &[[i32; 2]], context: &Context) -> Result<Found, String> {
    let reach = squares.as_flattened().iter().max().map_or(0, |&most| most as usize);
    let n = context.hints.n.unwrap_or(reach);
    context.expect_queens()?;
    if context.purpose == Purpose::Puzzle && context.hints.n.is_none() && squares.len() != n.max(4)
    {
        return Err("chess squares do not give the size of the board: give N too".into());
    } else if squares.len() >= 4
        && squares.iter().all(|square| square[0] as usize == reach.max(squares.len() + 1))
    {
        return Err("this is neither a board nor a header that counts the columns below it".into());
    } else if n > Square::MAX_CHESS_N {
        return Err(format!("chess squares stop at n = {}", Square::MAX_CHESS_N));
    }
    let mut position = Position::sparse(n, squares.len(), Notation::Chess)?;
    for &[file, rank] in squares {
        let name = format!("{}{rank}", char::from(b'a' - 1 + file as u8));
        position.place(Square::parse(&name, n).map_err(|error| error.to_string())?);
    }
    Ok(Found { position, shape: Shape::Chess, base: None })
}
