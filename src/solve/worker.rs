//! What one thread does: it turns a task into chunks of boards.

use super::{mirror::Packed, ordered::OrderedSearch, unique};
use crate::Control;
use crate::format::{Speller, Text};
use crate::search::{Node, Problem, STEPS_PER_TURN};

/// About the size of a full chunk. It fits the second cache, and is worth a system call.
const CHUNK_BYTES: usize = 1 << 17;

/// What every thread of a listing needs to know.
pub(super) struct Job {
    pub problem: Problem,
    pub n: usize,
    pub unique: bool,
    /// Whether the search stops at the middle, and [mirror images](super::mirror) follow.
    pub is_mirrored: bool,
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
            let set = self.control.instruction_set();
            speller.spell(&chunk.columns, chunk.boards, &mut chunk.text, set);
        }
    }
}

/// Boards that follow each other in the list.
#[derive(Default)]
pub(super) struct Chunk {
    pub boards: usize,
    pub columns: Vec<u16>,
    pub text: Text,
    /// Those of the boards whose mirror images come later.
    pub packed: Option<Packed>,
}

/// A part of the list.
pub(super) enum Task {
    Search(Node),
    Mirror(Packed),
}

pub(super) struct Worker {
    /// The number of the task that it is in the middle of.
    pub task: Option<u64>,
    /// How many chunks it has filled for its latest task.
    pub turns: usize,
    /// How many steps of the search the latest chunk took.
    pub steps: usize,
    search: OrderedSearch,
    to_mirror: Option<Packed>,
    candidates: Vec<u16>,
}

impl Worker {
    pub fn new(job: &Job) -> Worker {
        let search = OrderedSearch::new(&job.problem, job.n, &job.control);
        Worker { task: None, turns: 0, steps: 0, search, to_mirror: None, candidates: Vec::new() }
    }

    pub fn start(&mut self, number: u64, task: Task) {
        (self.task, self.turns) = (Some(number), 0);
        match task {
            Task::Search(subtree) => self.search.start(subtree),
            Task::Mirror(boards) => self.to_mirror = Some(boards),
        }
    }

    /// Refills `chunk`, until it is full, the task ends or a millisecond or so has passed.
    pub fn fill(&mut self, job: &Job, chunk: &mut Chunk) {
        (self.turns, self.steps) = (self.turns + 1, 0);
        if let Some(boards) = self.to_mirror.take() {
            chunk.boards = boards.unpack_mirrored(job.n, &mut chunk.columns);
            self.task = None;
        } else {
            self.search_into(job, chunk);
            if job.is_mirrored {
                chunk.packed = Packed::left_half(&chunk.columns, job.n);
            }
        }
        job.spell(chunk);
    }

    fn search_into(&mut self, job: &Job, chunk: &mut Chunk) {
        let capacity = job.chunk_bytes() / job.board_bytes().max(1);
        chunk.boards = 0;
        chunk.columns.clear();
        while self.steps < STEPS_PER_TURN {
            self.steps += 1;
            if !self.search.step(&job.problem) {
                self.task = None;
                break;
            }
            chunk.boards += self.take_boards(job, capacity - chunk.boards, &mut chunk.columns);
            if chunk.boards == capacity {
                break;
            }
        }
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
