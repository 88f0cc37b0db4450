//! Projects the time of the merging join from many short draws.
//!
//! The smallest real task takes seconds, and tasks differ fivefold. So a draw times only one batch,
//! along one path of its tree, and divides each time by the chance that it was drawn, which makes
//! the mean right whatever the model says. The model only sets the chances, to keep the error small.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::job::Job;
use super::layout::Layout;
use super::model::Model;
use super::prefixes::Prefix;
use super::rectangle::Rectangle;
use super::worker::{Values, Worker};
use crate::Result;
use crate::count::joins::backend::WHOLE;
use crate::count::joins::threads::Workers;
use crate::count::plan::lines::Colour;

/// Finding a rectangle's trees takes as long as a few draws, so several are made from each.
const DRAWS_PER_RECTANGLE: usize = 4;

struct Rectangles<'a> {
    layout: &'a Layout<'a>,
    all: &'a [Rectangle<'a>],
    costs: Vec<f64>,
}

/// Spends about `time` on guesses at the seconds that some rectangles take in all.
pub fn guess_seconds(
    (layout, all): (&Layout, &[Rectangle]),
    time: Duration,
    seed: u64,
    workers: &Workers<Worker>,
) -> Result<Vec<f64>> {
    let costs = all.iter().map(|rectangle| rectangle.seconds(layout)).collect();
    let rectangles = Rectangles { layout, all, costs };

    // All the threads draw at once, and so compete for the memory as they do in a count.
    let mut seeds = Rng::with_seed(seed);
    let seeds: Vec<_> = (0..layout.threads).map(|_| seeds.u64(..)).collect();
    let by_thread = workers.share(&seeds, |worker, &seed| {
        worker.warm_up();
        let (start, mut rng, mut draws) = (Instant::now(), Rng::with_seed(seed), Vec::new());
        while draws.is_empty() || start.elapsed() < time {
            draws.push(rectangles.draw(worker, &mut rng)?);
        }
        Ok(draws)
    })?;
    Ok(by_thread.concat())
}

impl Rectangles<'_> {
    /// The seconds that all of them take, by a few draws from one.
    fn draw(&self, worker: &mut Worker, rng: &mut Rng) -> Result<f64> {
        let (index, rectangles) = pick(&self.costs, rng);
        let (rectangle, start) = (&self.all[index], Instant::now());
        let job = Job::new(self.layout, rectangle, &WHOLE);
        let (setup, mut work) = (start.elapsed().as_secs_f64(), 0.0);
        for _ in 0..DRAWS_PER_RECTANGLE {
            let (colour, colours) = pick(&rectangle.costs(self.layout), rng);
            let colour = Colour::BOTH[colour];
            let spreads: Vec<_> = job.cols[0].clone().map(|ce| job.spread(colour, ce)).collect();
            let (ce, ces) = pick(&spreads, rng);
            let all = job.batches(colour, ce, worker.set);
            let (batch, batches) = pick(&Vec::from_iter(all.iter().map(|batch| batch.spread)), rng);
            let model = &self.layout.models[colour as usize];
            let path = path(&job.growths[colour as usize].root, 1.0, model, rng);
            let seconds = worker.count_batch(&job, &all[batch], &path, &mut Values::new(&job))?;
            work += seconds * batches * ces * colours / DRAWS_PER_RECTANGLE as f64;
        }
        // The threads share the work, but wait for the set-up.
        Ok(rectangles * (setup + work / self.layout.threads as f64))
    }
}

/// A copy of `prefix` with one child at each depth, but all of the last one's leaves.
fn path(prefix: &Prefix, weight: f64, model: &Model, rng: &mut Rng) -> Prefix {
    let mut copy = Prefix { weight, ..prefix.clone() };
    if prefix.children[0].1.is_leaf() {
        copy.children.iter_mut().for_each(|(_, leaf)| leaf.weight = weight);
        return copy;
    }
    let size = |leaf: &Prefix| model.leaf_cost(leaf.rows);
    let sizes: Vec<_> =
        prefix.children.iter().map(|(_, child)| child.sum_over_leaves(&size)).collect();
    let (index, children) = pick(&sizes, rng);
    let (row, child) = &prefix.children[index];
    copy.children = vec![(*row, path(child, weight * children, model, rng))];
    copy
}

/// Picks an item with a chance in proportion to its size. Gives its index, and one over that chance.
fn pick(sizes: &[f64], rng: &mut Rng) -> (usize, f64) {
    let total: f64 = sizes.iter().sum();
    let mut mark = total * rng.f64();
    let index = sizes.iter().position(|size| {
        mark -= size;
        mark < 0.0
    });
    let index = index.unwrap_or(sizes.len() - 1);
    (index, total / sizes[index])
}
