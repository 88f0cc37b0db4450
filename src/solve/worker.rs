//! What one thread does: it turns a subtree into chunks of boards.

use super::unique;
use crate::Control;
use crate::format::{Speller, Text};
use crate::search::{Node, Order, Problem, STEPS_PER_TURN, Search};

/// About the size of a full chunk. It fits the second cache, and is worth a system call.
const CHUNK_BYTES: usize = 1 << 17;

/// What every thread of a listing needs to know.
pub(super) struct Job {
    pub problem: Problem,
    pub n: usize,
    pub unique: bool,
    /// Present if the boards are wanted as text.
    pub speller: Option<Speller>,
    pub control: Control,
}

impl Job {
    /// The most memory that one chunk takes.
    pub fn chunk_bytes(&self) -> usize {
        self.board_bytes().max(CHUNK_BYTES)
    }

    fn board_bytes(&self) -> usize {
        self.n * size_of::<u16>() + self.speller.as_ref().map_or(0, Speller::board_bytes)
    }

    /// Cuts `chunk` down to its first `boards` boards.
    pub fn truncate(&self, chunk: &mut Chunk, boards: usize) {
        chunk.boards = boards;
        chunk.columns.truncate(boards * self.n);
        self.spell(chunk);
    }

    fn spell(&self, chunk: &mut Chunk) {
        if let Some(speller) = &self.speller {
            speller.spell(&chunk.columns, chunk.boards, &mut chunk.text);
        }
    }
}

/// Boards that follow each other in the list.
#[derive(Default)]
pub(super) struct Chunk {
    pub boards: usize,
    pub columns: Vec<u16>,
    pub text: Text,
}

impl Chunk {
    /// The columns of one board.
    pub fn board(&self, index: usize) -> &[u16] {
        let n = self.columns.len() / self.boards;
        &self.columns[index * n..][..n]
    }
}

pub(super) struct Worker {
    /// The number of the subtree that it is in the middle of.
    pub task: Option<u64>,
    /// How many chunks it has filled for its latest task.
    pub turns: usize,
    search: Search,
    candidates: Vec<u16>,
}

impl Worker {
    pub fn new(job: &Job) -> Worker {
        let search = Search::new(&job.problem, Order::Ascending, job.control.instruction_set());
        Worker { task: None, turns: 0, search, candidates: Vec::new() }
    }

    pub fn start(&mut self, task: u64, subtree: Node) {
        (self.task, self.turns) = (Some(task), 0);
        self.search.start(subtree);
    }

    /// Refills `chunk`, until it is full, the task ends or a millisecond or so has passed.
    pub fn fill(&mut self, job: &Job, chunk: &mut Chunk) {
        let capacity = job.chunk_bytes() / job.board_bytes().max(1);
        chunk.boards = 0;
        chunk.columns.clear();
        for _ in 0..STEPS_PER_TURN {
            if !self.search.step(&job.problem) {
                self.task = None;
                break;
            }
            chunk.boards += self.take_boards(job, capacity - chunk.boards, &mut chunk.columns);
            if chunk.boards == capacity {
                break;
            }
        }
        self.turns += 1;
        job.spell(chunk);
    }

    fn take_boards(&mut self, job: &Job, most: usize, columns: &mut Vec<u16>) -> usize {
        if !job.unique {
            return self.search.take_boards(most, columns);
        }
        self.candidates.clear();
        let found = self.search.take_boards(most, &mut self.candidates);
        let boards = (0..found).map(|index| &self.candidates[index * job.n..][..job.n]);
        boards.filter(|board| unique::is_first(board)).map(|board| columns.extend(board)).count()
    }
}
