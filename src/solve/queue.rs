//! Shares a listing between threads, and keeps it in order and in bounded memory.
//!
//! The tree is cut, in order, into tasks. Each task that is under way has a slot in a queue, where
//! its chunks wait until the reader takes them from the first slot.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::task::Poll;
use std::{mem, thread::Thread};

use super::mirror::Packed;
use super::worker::{Chunk, Job, Task, Worker};
use crate::search::{Node, Order, Walk};

/// The [`Node::size`] at which a subtree is a task starts at a few thousand boards of n = 16.
/// The same size is far less work on larger boards, so it adapts to how long tasks take.
const TASK_SIZES: RangeInclusive<f64> = 2e13..=1e30;
const TASK_GROWTH: f64 = 1.1;
/// A task should take this many turns of [`Worker::fill`].
const TURNS_PER_TASK: RangeInclusive<usize> = 2..=16;
/// Threads run ahead of the reader by at most this much memory, and this many tasks.
const MAX_AHEAD_BYTES: usize = 20 << 20;
const MAX_AHEAD_TASKS: usize = 4096;
/// Each thread gets room for a task or two. More would only cost page faults.
const AHEAD_BYTES_PER_THREAD: usize = 3 << 20;
/// Each thread stops after this many steps in which the reader has not called, so an iterator that
/// is put aside keeps no core busy, even where no boards come to fill the memory.
const UNWATCHED_STEPS: u64 = 1 << 14;
/// The reader waits for the first task, which may therefore always have this many chunks ready.
const FIRST_TASK_CHUNKS: usize = 4;

pub(super) struct Queue {
    tasks: Walk,
    task_size: f64,
    /// The boards that the reader has had and that are yet to be mirrored, the next ones last.
    to_mirror: Vec<Packed>,
    /// The share of the list that the tree makes, and that each of `to_mirror` does.
    tree_share: f64,
    mirror_share: f64,
    /// The number of the task in the first slot.
    first: u64,
    slots: VecDeque<Slot>,
    /// How many chunks are being filled or wait in slots, and how many may.
    chunks_ahead: usize,
    max_chunks_ahead: usize,
    spare_chunks: Vec<Chunk>,
    threads: usize,
    /// The steps of the search so far, and at the reader's last call.
    pub steps: u64,
    steps_when_read: u64,
    /// The helpers that wait for room, each with its task.
    pub parked_helpers: Vec<(Option<u64>, Thread)>,
    pub parked_reader: Option<Thread>,
    pub is_closed: bool,
    /// The share of the list that the reader has been given.
    pub passed: f64,
}

struct Slot {
    chunks: VecDeque<Chunk>,
    is_finished: bool,
    /// The share of the list that is done once this task is.
    passed: f64,
}

impl Queue {
    pub fn new(job: &Job, roots: Vec<Node>) -> Queue {
        Queue {
            tasks: Walk::new(roots, Order::Ascending, &job.control),
            task_size: *TASK_SIZES.start(),
            to_mirror: Vec::new(),
            tree_share: if job.is_mirrored { 0.5 } else { 1.0 },
            mirror_share: 0.0,
            first: 0,
            slots: VecDeque::new(),
            chunks_ahead: 0,
            max_chunks_ahead: 1,
            spare_chunks: Vec::new(),
            threads: 1,
            steps: 0,
            steps_when_read: 0,
            parked_helpers: Vec::new(),
            parked_reader: None,
            is_closed: false,
            passed: 0.0,
        }
    }

    /// Lets `threads` threads run ahead of the reader.
    pub fn make_room(&mut self, job: &Job, threads: usize) {
        self.threads = threads;
        // The half that is kept for mirroring needs its room too.
        let most_bytes = if job.is_mirrored { MAX_AHEAD_BYTES / 2 } else { MAX_AHEAD_BYTES };
        self.max_chunks_ahead =
            most_bytes.min(threads * AHEAD_BYTES_PER_THREAD) / job.chunk_bytes();
    }

    /// Swaps `chunk` for the next one of the list. `Ready(false)` is the end of the list.
    pub fn take_chunk(&mut self, chunk: &mut Chunk) -> Poll<bool> {
        if self.is_unwatched() {
            self.wake_all_helpers();
        }
        self.steps_when_read = self.steps;
        while let Some(slot) = self.slots.front_mut() {
            if let Some(mut next) = slot.chunks.pop_front() {
                if let Some(packed) = next.packed.take() {
                    self.to_mirror.push(packed);
                    self.mirror_share = (1.0 - self.tree_share) / self.to_mirror.len() as f64;
                }
                self.spare_chunks.push(mem::replace(chunk, next));
                self.chunks_ahead -= 1;
                self.wake_a_helper();
                return Poll::Ready(true);
            } else if !slot.is_finished {
                return Poll::Pending;
            }
            self.passed = slot.passed;
            self.slots.pop_front();
            self.first += 1;
            self.wake_a_helper();
        }
        if self.has_task() {
            return Poll::Pending;
        }
        self.passed = 1.0;
        Poll::Ready(false)
    }

    /// Whether there is work and room for a thread that is in the middle of `task`, or of none.
    pub fn may_work(&self, task: Option<u64>) -> bool {
        let has_room = self.chunks_ahead < self.max_chunks_ahead;
        match task {
            _ if self.is_unwatched() => false,
            Some(task) => {
                has_room || task == self.first && self.slots[0].chunks.len() < FIRST_TASK_CHUNKS
            }
            None => has_room && self.slots.len() < MAX_AHEAD_TASKS && self.has_task(),
        }
    }

    fn is_unwatched(&self) -> bool {
        self.steps - self.steps_when_read > self.threads as u64 * UNWATCHED_STEPS
    }

    /// Mirror images start from the last board of the search, so they wait until it has been read.
    fn has_task(&self) -> bool {
        !self.tasks.is_finished() || self.first >= self.tasks.pieces() && !self.to_mirror.is_empty()
    }

    /// Takes a step towards the next task, and gives that to `worker` if it has come.
    pub fn offer_task(&mut self, job: &Job, worker: &mut Worker) {
        self.steps += 1;
        let (task, passed) = if self.tasks.is_finished() {
            let boards = self.to_mirror.pop();
            (boards.map(Task::Mirror), 1.0 - self.mirror_share * self.to_mirror.len() as f64)
        } else {
            let subtree = self.tasks.step(&job.problem, |node| node.size() <= self.task_size);
            (subtree.map(Task::Search), self.tree_share * self.tasks.passed())
        };
        if let Some(task) = task {
            worker.start(self.first + self.slots.len() as u64, task);
            self.slots.push_back(Slot { chunks: VecDeque::new(), is_finished: false, passed });
        }
    }

    /// A chunk to fill and [`hand_in`](Queue::hand_in).
    pub fn lend_chunk(&mut self) -> Chunk {
        self.chunks_ahead += 1;
        self.spare_chunks.pop().unwrap_or_default()
    }

    /// Takes the chunk that `worker` has just filled for `task`.
    pub fn hand_in(&mut self, task: u64, chunk: Chunk, worker: &Worker) {
        self.steps += worker.steps as u64;
        // The scout holds the lock, so it gets the turns of one thread only.
        self.tasks.note_work(task, worker.steps.div_ceil(self.threads), chunk.boards > 0);
        let slot = &mut self.slots[(task - self.first) as usize];
        slot.is_finished = worker.task.is_none();
        if chunk.boards > 0 {
            slot.chunks.push_back(chunk);
        } else {
            self.spare_chunks.push(chunk);
            self.chunks_ahead -= 1;
        }
        if worker.turns > *TURNS_PER_TASK.end() {
            self.task_size = TASK_SIZES.start().max(self.task_size / TASK_GROWTH);
        } else if worker.turns < *TURNS_PER_TASK.start() && slot.is_finished {
            self.task_size = TASK_SIZES.end().min(self.task_size * TASK_GROWTH);
        }
        if let Some(reader) = self.parked_reader.take_if(|_| task == self.first) {
            reader.unpark();
        }
    }

    pub fn wake_all_helpers(&mut self) {
        self.parked_helpers.drain(..).for_each(|(_, helper)| helper.unpark());
    }

    /// Wakes the one whose boards are needed soonest. To wake all would have them fight for one chunk.
    fn wake_a_helper(&mut self) {
        let tasks = self.parked_helpers.iter().map(|&(task, _)| task).enumerate();
        let able = tasks.filter(|&(_, task)| self.may_work(task));
        if let Some((index, _)) = able.min_by_key(|(_, task)| task.unwrap_or(u64::MAX)) {
            self.parked_helpers.swap_remove(index).1.unpark();
        }
    }
}
