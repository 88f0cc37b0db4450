//! Counts a pane whose lists are on the cards, a batch of patches at a time.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::card::{Card, Command, Launch, Queue};
use super::heap::{Heap, Lease};
use super::job::{self, Array, BAND, ColourJob, Job, Kernel, STANDINGS};
use super::layout::{self, BATCH_BYTES, Layout, shared_bytes};
use super::lists::Stored;
use crate::Result;
use crate::count::joins::schedule::pane::Patch;
use crate::count::joins::schedule::{BuiltPane, entry_overflow};
use crate::count::plan::lines::Colour;
use crate::count::plan::term::{Standing, Term};

/// The most patches in a batch. A grid has at most 65,535 rows.
const MOST_JOBS: usize = 512;
/// Two seconds of one core: long enough to hide the launches, and short enough for a prompt stop,
/// and for the watchdog of a card that drives a screen.
const MOST_COST: u64 = 20_000_000;
/// The threads in a group of [`Kernel::Weigh`].
const WEIGHING_THREADS: u32 = 512;

const _: () = assert!(2 * MOST_JOBS * (size_of::<Job>() + size_of::<Outcome>()) < BATCH_BYTES);

type Outcome = [u64; 3];
type Weights = [u8; STANDINGS.pow(3) as usize];

/// A pane, with its lists on the cards.
pub type StoredPane<'a> = BuiltPane<Stored<'a, job::Tree>, Stored<'a, job::Stream>>;

/// Where each card keeps the batch that it is counting.
pub struct BatchBuffers<'a> {
    jobs: u64,
    weights: u64,
    outcomes: u64,
    /// The light colour's matrices, and the heavy colour's.
    matrices: [u64; 2],
    /// The bytes for each of those.
    room: usize,
    _lease: Lease<'a>,
}

impl<'a> BatchBuffers<'a> {
    pub fn new(heap: &'a Heap, matrix_bytes: usize) -> Result<BatchBuffers<'a>> {
        let room = matrix_bytes / 2;
        let ([jobs, weights, outcomes, light, heavy], lease) = heap.lease([
            MOST_JOBS * size_of::<Job>(),
            size_of::<Weights>(),
            MOST_JOBS * size_of::<Outcome>(),
            room,
            room,
        ])?;
        Ok(BatchBuffers { jobs, weights, outcomes, matrices: [light, heavy], room, _lease: lease })
    }

    /// Cuts `patches` into batches that fit the buffers.
    pub fn batches<'p>(&self, patches: &'p [Patch]) -> Vec<&'p [Patch]> {
        let (mut batches, mut rest) = (Vec::new(), patches);
        while !rest.is_empty() {
            let (mut bytes, mut cost) = (0, 0);
            let fitting = rest.iter().take(MOST_JOBS).take_while(|patch| {
                let is_in_time = cost < MOST_COST;
                (bytes, cost) = (bytes + matrix_bytes(patch), cost + patch.cost);
                is_in_time && bytes <= self.room
            });
            let (batch, later) = rest.split_at(fitting.count());
            assert!(!batch.is_empty(), "the layout makes every patch fit");
            batches.push(batch);
            rest = later;
        }
        batches
    }

    /// Each patch's part of its unit's value.
    pub fn values(
        &self,
        card: &dyn Card,
        layout: &Layout,
        pane: &StoredPane,
        batch: &[Patch],
    ) -> Result<Vec<u128>> {
        let (mut jobs, mut used) = (Vec::with_capacity(batch.len()), 0);
        for patch in batch {
            jobs.push(self.job(layout, pane, patch, jobs.len(), used as u64));
            used += matrix_bytes(patch);
        }
        let weights = weights(layout.term);
        let mut outcomes = vec![Outcome::default(); jobs.len()];
        let mut commands = vec![
            Command::Write { at: self.jobs, bytes: cast_slice(&jobs) },
            Command::Write { at: self.weights, bytes: &weights },
            Command::Zero { at: self.outcomes, bytes: size_of_val(&outcomes[..]) },
            Command::Zero { at: self.matrices[0], bytes: used },
        ];
        let (light, heavy) = (jobs[0].light.table_size, jobs[0].heavy.table_size);
        for (kernel, threads, shared) in [
            (Kernel::CountPairs, light.threads, shared_bytes(light)),
            (Kernel::Weigh, WEIGHING_THREADS.min(card.limits().threads), 0),
            (layout.kernel(layout.term.heavy()), heavy.threads, shared_bytes(heavy)),
        ] {
            // A puzzle's trees can be empty, but a grid cannot.
            let groups = jobs.iter().map(|job| job.groups(kernel)).fold(1, u32::max);
            let (grid, jobs) = ((groups, jobs.len() as u32), Array::at(self.jobs));
            commands.push(Command::Launch(Launch { kernel, jobs, grid, threads, shared }));
        }
        commands.push(Command::Read { at: self.outcomes, bytes: cast_slice_mut(&mut outcomes) });
        card.execute(Queue::Batches, &mut commands)?;
        outcomes.into_iter().map(value).collect()
    }

    /// The job that is `index` in its batch, with its matrices `offset` bytes into their room.
    fn job(
        &self,
        layout: &Layout,
        pane: &StoredPane,
        patch: &Patch,
        index: usize,
        offset: u64,
    ) -> Job {
        let term = layout.term;
        let join = |colour: Colour, matrices: u64| {
            let tree = pane.tree(patch, colour).list;
            ColourJob {
                tree,
                stream: pane.stream(patch, colour).list,
                table_size: layout.table_size(colour),
                matrix: Array::at(matrices + offset),
                cells: patch.stream(colour).cols.len() as u32,
                stride: BAND * tree.width,
            }
        };
        let standings = patch.re.clone().map(|re| term.tile_standing(re, patch.ro).number());
        Job {
            light: join(term.heavy().other(), self.matrices[0]),
            heavy: join(term.heavy(), self.matrices[1]),
            weights: Array::at(self.weights),
            tile_standings: standings.rfold(0, |later, standing| later << 8 | u64::from(standing)),
            outcome: Array::<Outcome>::at(self.outcomes).skip(index as u32).cast(),
        }
    }
}

fn matrix_bytes(patch: &Patch) -> usize {
    layout::matrix_bytes(patch.cols.each_ref().map(Range::len))
}

fn weights(term: &Term) -> Weights {
    std::array::from_fn(|index| {
        let digit = |place| Standing::numbered(index as u32 / STANDINGS.pow(place) % STANDINGS);
        term.weight(digit(2).and(digit(1)).and(digit(0))) as u8
    })
}

fn value(outcome: Outcome) -> Result<u128> {
    let counter = |index: u32| u128::from(outcome[index as usize]);
    if counter(Job::OVERFLOWS) > 0 {
        return Err(entry_overflow());
    }
    Ok(counter(Job::LOW) + (counter(Job::HIGH) << 32))
}
