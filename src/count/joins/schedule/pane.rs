//! What it takes to count one pane of a rectangle: its trees, its streams and its patches.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cuts::Cuts;
use crate::count::joins::backend::{Window, below};
use crate::count::joins::cost;
use crate::count::joins::lists::builder::Side;
use crate::count::plan::lines::{Colour, Parity};
use crate::count::plan::units::Unit;

/// One band and one Ro, by a slice of Ce and a slice of Co.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The number of its unit.
    pub unit: usize,
    pub re: Range<usize>,
    pub ro: usize,
    pub cols: Window,
    /// Its share of the unit's cost.
    pub cost: u64,
}

impl Patch {
    pub fn tree(&self, colour: Colour) -> Side {
        Side {
            colour,
            rows: self.re.clone(),
            cols: self.cols[colour.sliced().cols as usize].clone(),
        }
    }

    pub fn stream(&self, colour: Colour) -> Side {
        Side {
            colour,
            rows: self.ro..self.ro + 1,
            cols: self.cols[colour.streamed().cols as usize].clone(),
        }
    }
}

pub struct Pane {
    pub trees: Vec<Side>,
    /// A patch may use only the first cells of its stream.
    pub streams: Vec<Side>,
    pub patches: Vec<Patch>,
}

impl Pane {
    /// The pane of a rectangle's `units` that lies in `window`.
    pub fn new(units: &[Unit], cuts: &Cuts, window: &Window) -> Pane {
        let mut patches = Vec::new();
        for unit in units {
            let kept = Parity::BOTH.map(|parity| unit.cols(parity));
            let slices = |parity| {
                cuts.slices(parity, below(&window[parity as usize], kept[parity as usize].end))
            };
            let cost_per_entry =
                cost::of_unit(unit) as f64 / (kept[0].len() * kept[1].len() * unit.ro.len()) as f64;
            for even in slices(Parity::Even) {
                for odd in slices(Parity::Odd) {
                    let cost = (cost_per_entry * (even.len() * odd.len()) as f64).round() as u64;
                    let patch = |ro| Patch {
                        unit: unit.number,
                        re: unit.re.clone(),
                        ro,
                        cols: [even.clone(), odd.clone()],
                        cost,
                    };
                    patches.extend(unit.ro.clone().map(patch));
                }
            }
        }
        let sides = |side: fn(&Patch, Colour) -> Side| {
            let mut widest = BTreeMap::new();
            for side in
                patches.iter().flat_map(|patch| Colour::BOTH.map(|colour| side(patch, colour)))
            {
                let end = side.cols.end;
                let known = widest.entry(side.key()).or_insert(side);
                known.cols.end = known.cols.end.max(end);
            }
            widest.into_values().collect()
        };
        Pane { trees: sides(Patch::tree), streams: sides(Patch::stream), patches }
    }
}
