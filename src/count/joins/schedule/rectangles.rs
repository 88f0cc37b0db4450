//! Cuts the runs of a term into rectangles: some bands by some Ro.

use crate::count::plan::units::{Run, Unit};

/// Cuts the ascending runs of one term into groups of at most `bands` bands.
pub fn groups_of_bands<'r, 'a>(mut runs: &'r [Run<'a>], bands: usize) -> Vec<&'r [Run<'a>]> {
    let mut groups = Vec::new();
    while !runs.is_empty() {
        let length = runs.chunk_by(|a, b| a.re == b.re).take(bands).map(<[_]>::len).sum();
        let (group, rest) = runs.split_at(length);
        groups.push(group);
        runs = rest;
    }
    groups
}

/// Cuts a group of bands into rectangles with at most `width` units of each band, by rising Ro.
pub fn rectangles<'a>(bands: &[Run<'a>], width: usize) -> Vec<Vec<Unit<'a>>> {
    let mut units: Vec<_> = bands.iter().flat_map(Run::units).collect();
    units.sort_by_key(|unit| unit.ro.start);
    let columns: Vec<_> = units.chunk_by(|a, b| a.ro.start == b.ro.start).collect();
    columns.chunks(width).map(<[_]>::concat).collect()
}
