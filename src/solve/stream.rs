//! The threads of a listing: one reader, and helpers.
//!
//! While the reader has no chunk to take it works like a helper. So one thread needs no other, and
//! two need not wake each other.

use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::{mem, process, time::Duration};

use super::queue::Queue;
use super::worker::{Chunk, Job, Worker};
use crate::search::{Node, Progress, SOLO_STEPS};
use crate::{Error, Result};

/// More threads would only wait for the reader, and each takes memory.
const MAX_THREADS: usize = 32;
/// The reader looks at its [`Control`](crate::Control) at least this often.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// The reader's end of a listing. Dropping it ends the helper threads.
pub(super) struct Stream {
    shared: Arc<Shared>,
    worker: Worker,
    helpers: Vec<JoinHandle<()>>,
    /// Whether the time has come to start the helpers.
    is_shared: bool,
    /// The process that has the helpers, if there are any.
    process: Option<u32>,
    limit: Option<u64>,
    delivered: u64,
    progress: Progress,
    /// The boards that the last successful [`Stream::poll`] gave.
    pub chunk: Chunk,
}

struct Shared {
    job: Job,
    queue: Mutex<Queue>,
}

impl Stream {
    pub fn new(job: Job, roots: Vec<Node>, limit: Option<u64>) -> Stream {
        let queue = Mutex::new(Queue::new(&job, roots));
        Stream {
            worker: Worker::new(&job),
            helpers: Vec::new(),
            progress: Progress::begin(&job.control),
            shared: Arc::new(Shared { job, queue }),
            is_shared: false,
            process: None,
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

    /// The columns of one board of `chunk`.
    #[inline]
    pub fn board(&self, index: usize) -> &[u16] {
        let n = self.shared.job.n;
        &self.chunk.columns[index * n..][..n]
    }

    /// Works briefly. `Ready(true)` means that `chunk` has new boards, `Ready(false)` the end.
    pub fn poll(&mut self) -> Result<Poll<bool>> {
        let wanted = self.limit.map_or(u64::MAX, |limit| limit - self.delivered);
        if wanted == 0 {
            return Ok(Poll::Ready(false));
        } else if self.is_forked() {
            return Err(Error::Invalid(
                "a listing cannot go on in a forked process, which lacks its threads: \
                 start it after the fork, or with one thread"
                    .into(),
            ));
        }
        let outcome = self.take_chunk_or_work()?;
        if outcome == Poll::Ready(true) {
            if self.chunk.boards as u64 > wanted {
                self.shared.job.truncate(&mut self.chunk, wanted as usize);
            }
            self.delivered += self.chunk.boards as u64;
            self.progress.reach(self.limit.map_or(0.0, |all| self.delivered as f64 / all as f64));
        }
        Ok(outcome)
    }

    fn take_chunk_or_work(&mut self) -> Result<Poll<bool>> {
        let mut queue = self.shared.queue.lock().unwrap();
        let outcome = queue.take_chunk(&mut self.chunk);
        self.progress.reach(queue.passed);
        if outcome == Poll::Ready(false) {
            return Ok(outcome);
        }
        self.shared.job.control.check()?;
        if outcome.is_ready() {
            return Ok(outcome);
        }
        if !self.is_shared && queue.steps >= SOLO_STEPS as u64 {
            drop(queue);
            self.start_helpers();
        } else if queue.may_work(self.worker.task) {
            self.shared.work(queue, &mut self.worker);
        } else {
            queue.parked_reader = Some(thread::current());
            drop(queue);
            thread::park_timeout(LONGEST_WAIT);
            for helper in self.helpers.extract_if(.., |helper| helper.is_finished()) {
                helper.join().expect("a helper panicked, so its boards will never come");
            }
        }
        Ok(Poll::Pending)
    }

    fn start_helpers(&mut self) {
        self.is_shared = true;
        let threads = self.shared.job.control.threads().min(MAX_THREADS);
        self.shared.queue.lock().unwrap().make_room(&self.shared.job, threads);
        for _ in 1..threads {
            let shared = Arc::clone(&self.shared);
            // The list is the same with fewer threads, so one that cannot start is no error.
            self.helpers.extend(thread::Builder::new().spawn(move || shared.help()));
        }
        self.process = self.helpers.first().map(|_| process::id());
    }

    /// A forked child has no helpers, and the queue may be locked by one for ever.
    fn is_forked(&self) -> bool {
        self.process.is_some_and(|id| id != process::id())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.is_forked() {
            mem::forget(mem::take(&mut self.helpers));
        } else if let Ok(mut queue) = self.shared.queue.lock() {
            queue.is_closed = true;
            queue.wake_all_helpers();
        }
    }
}

impl Shared {
    fn help(&self) {
        let (mut worker, me) = (Worker::new(&self.job), thread::current());
        while self.job.control.check().is_ok() {
            let mut queue = self.queue.lock().unwrap();
            // A thread may wake without being unparked.
            queue.parked_helpers.retain(|(_, helper)| helper.id() != me.id());
            if queue.is_closed {
                return;
            } else if queue.may_work(worker.task) {
                self.work(queue, &mut worker);
            } else {
                queue.parked_helpers.push((worker.task, me.clone()));
                drop(queue);
                thread::park();
            }
        }
    }

    /// Takes a step towards a task, or fills one chunk with the queue unlocked.
    fn work(&self, mut queue: MutexGuard<Queue>, worker: &mut Worker) {
        let Some(task) = worker.task else {
            return queue.offer_task(&self.job, worker);
        };
        let mut chunk = queue.lend_chunk();
        drop(queue);
        worker.fill(&self.job, &mut chunk);
        self.queue.lock().unwrap().hand_in(task, chunk, worker);
    }
}
