//! Threads that share out tasks, each with buffers of its own.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPool;

use crate::{Control, Result};

/// Unlike a parallel iterator, a crew has a fixed number of buffers, so its memory is known.
pub struct Crew<'a, Buffers> {
    control: &'a Control,
    /// Without a pool, the calling thread does the work.
    pool: Option<&'a ThreadPool>,
    buffers: Vec<Mutex<Buffers>>,
}

impl<'a, Buffers: Send> Crew<'a, Buffers> {
    /// A crew of at most `size` threads of the pool.
    pub fn new(
        control: &'a Control,
        pool: Option<&'a ThreadPool>,
        size: usize,
        buffers: impl FnMut() -> Buffers,
    ) -> Self {
        let size = size.min(pool.map_or(1, ThreadPool::current_num_threads));
        Crew {
            control,
            pool,
            buffers: std::iter::repeat_with(buffers).take(size).map(Mutex::new).collect(),
        }
    }

    /// Does `work` on each task, and gives the results in any order.
    pub fn share<Task: Sync, Done: Send>(
        &self,
        tasks: &[Task],
        work: impl Fn(&mut Buffers, &Task) -> Result<Done> + Sync,
    ) -> Result<Vec<Done>> {
        let next = AtomicUsize::new(0);
        let take_tasks = |thread: usize| -> Result<Vec<Done>> {
            let Some(buffers) = self.buffers.get(thread) else { return Ok(Vec::new()) };
            let mut buffers = buffers.lock().unwrap();
            std::iter::from_fn(|| tasks.get(next.fetch_add(1, Relaxed)))
                .map(|task| self.control.check().and_then(|()| work(&mut buffers, task)))
                .collect()
        };
        let Some(pool) = self.pool.filter(|_| tasks.len() > 1) else { return take_tasks(0) };
        let done: Result<Vec<_>> =
            pool.broadcast(|thread| take_tasks(thread.index())).into_iter().collect();
        Ok(done?.into_iter().flatten().collect())
    }
}
