//! The lazy iterator.

use std::{fmt, iter::FusedIterator, task::Poll};

use super::stream::Stream;
use crate::{Board, Result};

/// Solutions in order, in constant memory. Dropping it ends the search.
///
/// It fails only if its [`Control`](crate::Control) stops it, or if it is continued in a forked
/// process after it has started threads. Nothing follows an error.
pub struct Solutions {
    /// `None` after the end.
    stream: Option<Stream>,
    /// How many boards of the stream's chunk have been returned.
    taken: usize,
}

impl Solutions {
    pub(super) fn new(stream: Stream) -> Solutions {
        Solutions { stream: Some(stream), taken: 0 }
    }

    /// Whether [`next`](Iterator::next) has its answer at hand, and so will not search.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.stream.as_ref().is_none_or(|stream| self.taken < stream.chunk.boards)
    }

    /// Like [`next`](Iterator::next), but gives `Pending` within some 20 ms if no board is ready,
    /// so that the caller can attend to signals or a user interface and then call again.
    #[inline]
    pub fn poll(&mut self) -> Poll<Option<Result<Board>>> {
        let Some(stream) = &mut self.stream else { return Poll::Ready(None) };
        if self.taken == stream.chunk.boards {
            match stream.poll() {
                Ok(Poll::Pending) => return Poll::Pending,
                Ok(Poll::Ready(true)) => self.taken = 0,
                end => {
                    self.stream = None;
                    return Poll::Ready(end.err().map(Err));
                }
            }
        }
        let columns = stream.board(self.taken).iter().map(|&col| col.into()).collect();
        self.taken += 1;
        Poll::Ready(Some(Ok(Board::from_search(columns))))
    }
}

impl Iterator for Solutions {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        loop {
            if let Poll::Ready(item) = self.poll() {
                return item;
            }
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
