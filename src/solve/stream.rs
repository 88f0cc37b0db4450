//! Shares a listing between threads, and keeps it in order and in bounded memory.
//!
//! The tree is cut, in order, into tasks. Each task that is under way has a slot in a queue, where
//! its chunks wait. The reader takes chunks from the first slot, and while that has none it works
//! like any helper: one thread needs no other, and two need not wake each other.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::task::Poll;
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::worker::{Chunk, Job, Worker};
use crate::Result;
use crate::search::{Node, Order, Progress, SOLO_TIME, Walk};

/// The [`Node::size`] at which a subtree is a task starts at a few thousand boards of n = 16.
/// The same size is far less work on larger boards, so it adapts to how long tasks take.
const TASK_SIZES: RangeInclusive<f64> = 2e13..=1e18;
const TASK_GROWTH: f64 = 1.1;
/// A task should take this many turns of [`Worker::fill`].
const TURNS_PER_TASK: RangeInclusive<usize> = 2..=16;
/// Threads run ahead of the reader by at most this much memory, and this many tasks.
const MAX_AHEAD_BYTES: usize = 24 << 20;
const MAX_AHEAD_TASKS: usize = 4096;
/// More threads would only wait for the reader, and each takes memory.
const MAX_THREADS: usize = 32;
/// The reader looks at its [`Control`](crate::Control) at least this often.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// The reader's end of a listing. Dropping it ends the helper threads.
pub(super) struct Stream {
    shared: Arc<Shared>,
    worker: Worker,
    /// When to start the helpers, until they are started.
    solo_until: Option<Instant>,
    limit: Option<u64>,
    delivered: u64,
    progress: Progress,
    /// The boards that the last successful [`Stream::poll`] gave.
    pub chunk: Chunk,
}

struct Shared {
    job: Job,
    queue: Mutex<Queue>,
    changed: Condvar,
}

struct Queue {
    tasks: Walk,
    task_size: f64,
    /// The number of the task in the first slot.
    first: u64,
    slots: VecDeque<Slot>,
    /// The chunks that are being filled or wait in slots.
    chunks_ahead: usize,
    spare_chunks: Vec<Chunk>,
    sleepers: usize,
    is_closed: bool,
}

struct Slot {
    chunks: VecDeque<Chunk>,
    is_finished: bool,
    /// The share of the tree that is listed once this task is.
    passed: f64,
}

type Locked<'a> = MutexGuard<'a, Queue>;

impl Queue {
    fn adapt_task_size(&mut self, worker: &Worker) {
        if worker.turns > *TURNS_PER_TASK.end() {
            self.task_size = TASK_SIZES.start().max(self.task_size / TASK_GROWTH);
        } else if worker.turns < *TURNS_PER_TASK.start() && worker.task.is_none() {
            self.task_size = TASK_SIZES.end().min(self.task_size * TASK_GROWTH);
        }
    }
}

impl Stream {
    pub fn new(job: Job, roots: Vec<Node>, limit: Option<u64>) -> Stream {
        let queue = Mutex::new(Queue {
            tasks: Walk::new(roots, Order::Ascending),
            task_size: *TASK_SIZES.start(),
            first: 0,
            slots: VecDeque::new(),
            chunks_ahead: 0,
            spare_chunks: Vec::new(),
            sleepers: 0,
            is_closed: false,
        });
        Stream {
            worker: Worker::new(&job),
            progress: Progress::begin(&job.control),
            shared: Arc::new(Shared { job, queue, changed: Condvar::new() }),
            solo_until: Some(Instant::now() + SOLO_TIME),
            limit,
            delivered: 0,
            chunk: Chunk::default(),
        }
    }

    /// The next boards, or `None` at the end of the list.
    pub fn next_chunk(&mut self) -> Result<Option<&Chunk>> {
        loop {
            if let Poll::Ready(has_boards) = self.poll()? {
                return Ok(has_boards.then_some(&self.chunk));
            }
        }
    }

    /// Works briefly. `Ready(true)` means that `chunk` has new boards, `Ready(false)` the end.
    pub fn poll(&mut self) -> Result<Poll<bool>> {
        let wanted = self.limit.map_or(u64::MAX, |limit| limit - self.delivered);
        if wanted == 0 {
            return Ok(Poll::Ready(false));
        }
        let outcome = self.take_chunk_or_work()?;
        if outcome == Poll::Ready(true) {
            if self.chunk.boards as u64 > wanted {
                self.shared.job.truncate(&mut self.chunk, wanted as usize);
            }
            self.delivered += self.chunk.boards as u64;
            self.progress.reach(self.limit.map_or(0.0, |all| self.delivered as f64 / all as f64));
        } else if outcome.is_pending()
            && self.solo_until.take_if(|end| *end <= Instant::now()).is_some()
        {
            self.start_helpers();
        }
        Ok(outcome)
    }

    fn take_chunk_or_work(&mut self) -> Result<Poll<bool>> {
        let shared = &*self.shared;
        let mut queue = shared.queue.lock().unwrap();
        while let Some(slot) = queue.slots.front_mut() {
            if let Some(chunk) = slot.chunks.pop_front() {
                queue.spare_chunks.push(mem::replace(&mut self.chunk, chunk));
                queue.chunks_ahead -= 1;
                shared.wake(&queue);
                return Ok(Poll::Ready(true));
            } else if !slot.is_finished {
                break;
            }
            self.progress.reach(slot.passed);
            queue.slots.pop_front();
            queue.first += 1;
            shared.wake(&queue);
        }
        if queue.slots.is_empty() && queue.tasks.is_finished() {
            self.progress.reach(1.0);
            return Ok(Poll::Ready(false));
        }
        shared.job.control.check()?;
        if shared.may_work(&queue, &self.worker) {
            drop(shared.work(queue, &mut self.worker));
        } else {
            queue.sleepers += 1;
            shared.changed.wait_timeout(queue, LONGEST_WAIT).unwrap().0.sleepers -= 1;
        }
        Ok(Poll::Pending)
    }

    fn start_helpers(&self) {
        for _ in 1..self.shared.job.control.threads().min(MAX_THREADS) {
            let shared = Arc::clone(&self.shared);
            // The list is the same with fewer threads, so one that cannot start is no error.
            let _ = thread::Builder::new().spawn(move || shared.help());
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Ok(mut queue) = self.shared.queue.lock() {
            queue.is_closed = true;
            self.shared.wake(&queue);
        }
    }
}

impl Shared {
    fn help(&self) {
        let mut worker = Worker::new(&self.job);
        let mut queue = self.queue.lock().unwrap();
        while !queue.is_closed && self.job.control.check().is_ok() {
            if self.may_work(&queue, &worker) {
                queue = self.work(queue, &mut worker);
            } else {
                queue.sleepers += 1;
                queue = self.changed.wait(queue).unwrap();
                queue.sleepers -= 1;
            }
        }
    }

    fn may_work(&self, queue: &Queue, worker: &Worker) -> bool {
        let has_room = queue.chunks_ahead < MAX_AHEAD_BYTES / self.job.chunk_bytes();
        match worker.task {
            // The reader waits for the first task, so that one can always make a chunk.
            Some(task) => has_room || task == queue.first && queue.slots[0].chunks.is_empty(),
            None => has_room && queue.slots.len() < MAX_AHEAD_TASKS && !queue.tasks.is_finished(),
        }
    }

    /// Takes a step towards a task, or fills one chunk with the queue unlocked.
    fn work<'a>(&'a self, mut queue: Locked<'a>, worker: &mut Worker) -> Locked<'a> {
        let Some(task) = worker.task else {
            let task_size = queue.task_size;
            let fits = |node: &Node| node.size() <= task_size;
            if let Some(subtree) = queue.tasks.step(&self.job.problem, fits) {
                worker.start(queue.first + queue.slots.len() as u64, subtree);
                let passed = queue.tasks.passed();
                queue.slots.push_back(Slot { chunks: VecDeque::new(), is_finished: false, passed });
                return queue;
            }
            // A long run of dead ends must not lock the reader out.
            drop(queue);
            return self.queue.lock().unwrap();
        };
        let mut chunk = queue.spare_chunks.pop().unwrap_or_default();
        queue.chunks_ahead += 1;
        drop(queue);

        worker.fill(&self.job, &mut chunk);

        let mut queue = self.queue.lock().unwrap();
        let slot = (task - queue.first) as usize;
        queue.slots[slot].is_finished = worker.task.is_none();
        queue.adapt_task_size(worker);
        if chunk.boards > 0 {
            queue.slots[slot].chunks.push_back(chunk);
        } else {
            queue.spare_chunks.push(chunk);
            queue.chunks_ahead -= 1;
        }
        if slot == 0 {
            self.wake(&queue);
        }
        queue
    }

    /// Waking is a system call even when nobody sleeps.
    fn wake(&self, queue: &Queue) {
        if queue.sleepers > 0 {
            self.changed.notify_all();
        }
    }
}
