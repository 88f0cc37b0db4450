//! The threads of a count, and how they share out tasks.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPool;

use crate::{Control, Result};

/// A count's threads, and the control that stops them.
pub struct Threads {
    control: Control,
    /// Without a pool, the calling thread does the work.
    pool: Option<ThreadPool>,
}

/// Some of the threads, each with buffers of its own. Unlike a parallel iterator, they have a fixed
/// number of buffers, so their memory is known.
pub struct Workers<'a, Buffers> {
    threads: &'a Threads,
    buffers: Vec<Mutex<Buffers>>,
}

impl Threads {
    pub fn start(count: usize, control: &Control) -> Result<Threads> {
        let pool = (count > 1).then(|| control.clone().with_threads(count).pool()).transpose()?;
        Ok(Threads { control: control.clone(), pool })
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// At most `count` of the threads, each with what `buffers` makes.
    pub fn workers<Buffers>(
        &self,
        count: usize,
        buffers: impl FnMut() -> Buffers,
    ) -> Workers<'_, Buffers> {
        let count = count.min(self.pool.as_ref().map_or(1, ThreadPool::current_num_threads));
        let buffers = std::iter::repeat_with(buffers).take(count).map(Mutex::new).collect();
        Workers { threads: self, buffers }
    }
}

impl<Buffers: Send> Workers<'_, Buffers> {
    /// Does `work` on each task, and gives the results in any order.
    pub fn share<Task: Sync, Done: Send>(
        &self,
        tasks: &[Task],
        work: impl Fn(&mut Buffers, &Task) -> Result<Done> + Sync,
    ) -> Result<Vec<Done>> {
        let next = AtomicUsize::new(0);
        let take_tasks = |thread: usize| -> Result<Vec<Done>> {
            let mut done = Vec::new();
            let Some(buffers) = self.buffers.get(thread) else { return Ok(done) };
            let mut buffers = buffers.lock().unwrap();
            while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)) {
                let result = self.threads.control.check().and_then(|()| work(&mut buffers, task));
                // After a failure, the other threads find no task left.
                done.push(result.inspect_err(|_| next.store(tasks.len(), Relaxed))?);
            }
            Ok(done)
        };
        let Some(pool) = self.threads.pool.as_ref().filter(|_| tasks.len() > 1) else {
            return take_tasks(0);
        };
        let mut all = Vec::with_capacity(tasks.len());
        for done in pool.broadcast(|thread| take_tasks(thread.index())) {
            all.extend(done?);
        }
        Ok(all)
    }
}
