//! Covers some sets of rows by subsets, as cheaply as a short search can.
//!
//! This is facility location. A greedy cover is about a tenth dearer than a good one, so the search
//! drops a few subsets at random, covers the gap greedily, and keeps the result if it is no worse.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::count::plan::lines::Lines;

/// The most subsets that one try drops.
const MOST_DROPPED: usize = 3;
/// A try may be worse by this share of one subset's cost, which shrinks to nothing by the last try.
const TOLERANCE: f64 = 0.3;

/// What a subset costs: once, and again for each set that it serves.
#[derive(Clone, Copy)]
pub struct Price {
    pub once: f64,
    pub each: f64,
}

struct Offer {
    subset: Lines,
    price: Price,
    /// The sets that it can serve.
    sets: Vec<usize>,
}

struct Offers {
    all: Vec<Offer>,
    /// For each set, the offers that can serve it.
    by_set: Vec<Vec<usize>>,
}

#[derive(Clone)]
struct Cover {
    chosen: Vec<usize>,
    /// For each set, the cheapest of the chosen offers that can serve it.
    servers: Vec<Option<usize>>,
}

/// For each of `sets`, a subset with `fewer` rows less. The search has `tries` tries.
pub fn cover(
    sets: &[Lines],
    fewer: usize,
    tries: usize,
    price: impl Fn(Lines) -> Price,
) -> Vec<Lines> {
    let (offers, mut rng) = (Offers::new(sets, fewer, price), Rng::with_seed(0));
    let mut current = Cover { chosen: Vec::new(), servers: vec![None; sets.len()] };
    let mut cost = offers.complete(&mut current, &mut rng);
    for tries_left in (0..tries).rev() {
        let mut next = current.clone();
        for _ in 0..next.chosen.len().min(rng.usize(1..=MOST_DROPPED)) {
            next.chosen.swap_remove(rng.usize(..next.chosen.len()));
        }
        let next_cost = offers.complete(&mut next, &mut rng);
        let tolerance = TOLERANCE * tries_left as f64 / (tries * current.chosen.len()) as f64;
        if next_cost <= cost * (1.0 + tolerance) {
            (current, cost) = (next, next_cost);
        }
    }
    let subset = |server: Option<usize>| offers.all[server.expect("the cover is complete")].subset;
    current.servers.into_iter().map(subset).collect()
}

impl Offers {
    fn new(sets: &[Lines], fewer: usize, price: impl Fn(Lines) -> Price) -> Offers {
        let mut by_subset = BTreeMap::<Lines, Vec<usize>>::new();
        for (index, set) in sets.iter().enumerate() {
            for left_out in set.subsets(fewer) {
                by_subset.entry(set.without(left_out)).or_default().push(index);
            }
        }
        let mut offers = Offers { all: Vec::new(), by_set: vec![Vec::new(); sets.len()] };
        for (subset, sets) in by_subset {
            for &set in &sets {
                offers.by_set[set].push(offers.all.len());
            }
            offers.all.push(Offer { subset, price: price(subset), sets });
        }
        offers
    }

    /// Adds offers until every set is served, drops those that serve none, and gives the cost.
    fn complete(&self, cover: &mut Cover, rng: &mut Rng) -> f64 {
        let Cover { chosen, servers } = cover;
        servers.fill(None);
        for &offer in chosen.iter() {
            self.take(offer, servers);
        }
        let first = rng.usize(..servers.len());
        for set in (first..servers.len()).chain(0..first) {
            if servers[set].is_none() {
                let best = self.best_for(set, servers);
                self.take(best, servers);
                chosen.push(best);
            }
        }
        chosen.retain(|&offer| self.all[offer].sets.iter().any(|&set| servers[set] == Some(offer)));
        let once: f64 = chosen.iter().map(|&offer| self.all[offer].price.once).sum();
        once + servers.iter().flatten().map(|&offer| self.all[offer].price.each).sum::<f64>()
    }

    /// Of the offers that can serve `set`, the one that costs least for each set that it adds.
    fn best_for(&self, set: usize, servers: &[Option<usize>]) -> usize {
        let mut best = (f64::INFINITY, self.by_set[set][0]);
        for &offer in &self.by_set[set] {
            let Offer { price, sets, .. } = &self.all[offer];
            let (mut cost, mut added) = (price.once, 0.0);
            for &set in sets {
                match servers[set] {
                    Some(rival) => cost -= (self.all[rival].price.each - price.each).max(0.0),
                    None => (cost, added) = (cost + price.each, added + 1.0),
                }
            }
            if cost / added < best.0 {
                best = (cost / added, offer);
            }
        }
        best.1
    }

    /// Lets an offer serve the sets that have no cheaper one.
    fn take(&self, offer: usize, servers: &mut [Option<usize>]) {
        let Offer { price, sets, .. } = &self.all[offer];
        for &set in sets {
            if servers[set].is_none_or(|rival| price.each < self.all[rival].price.each) {
                servers[set] = Some(offer);
            }
        }
    }
}
