//! All that the host asks of a GPU. The driver implements it, and so does the tests' emulator.

use super::job::{Array, Job, Kernel};
use crate::Result;

/// What a card has to offer.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The bytes of memory that are free.
    pub memory: usize,
    /// The most threads in a group.
    pub threads: u32,
    /// The most bytes of shared memory for a group.
    pub shared: u32,
    /// The same, if two groups are to run side by side on a multiprocessor.
    pub shared_in_pairs: u32,
}

impl Limits {
    /// What both cards have.
    pub fn common(self, other: Limits) -> Limits {
        Limits {
            memory: self.memory.min(other.memory),
            threads: self.threads.min(other.threads),
            shared: self.shared.min(other.shared),
            shared_in_pairs: self.shared_in_pairs.min(other.shared_in_pairs),
        }
    }
}

/// Commands in different queues run side by side.
#[derive(Clone, Copy)]
pub enum Queue {
    Lists,
    Batches,
}

/// A command names memory by its offset in what [`Card::reserve`] took.
pub enum Command<'a> {
    Write { at: u64, bytes: &'a [u8] },
    Zero { at: u64, bytes: usize },
    Launch(Launch),
    Read { at: u64, bytes: &'a mut [u8] },
}

#[derive(Clone, Copy)]
pub struct Launch {
    pub kernel: Kernel,
    pub jobs: Array<Job>,
    /// The most groups that a job has, and the number of jobs. Neither is zero.
    pub grid: (u32, u32),
    /// The threads of each group.
    pub threads: u32,
    /// Its bytes of shared memory.
    pub shared: u32,
}

pub trait Card: Send + Sync {
    fn name(&self) -> &str;

    fn limits(&self) -> Limits;

    /// Takes all the memory that the count will use. It is called once, before any command.
    fn reserve(&mut self, bytes: usize) -> Result<()>;

    /// Carries out the commands in order, and returns when they are done.
    fn execute(&self, queue: Queue, commands: &mut [Command]) -> Result<()>;
}
