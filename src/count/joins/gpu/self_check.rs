//! Has each card prove its kernels before it counts.
//!
//! A corner of a real unit would prove little: in the heavy terms nearly every corner is zero, and
//! so is what a kernel that does nothing gives. So each term's kernels, with the term's own tables and
//! weights, join made-up lists that have many compatible pairs, and the host tests each pair itself.

use fastrand::Rng;

use super::Gpus;
use super::batch::BatchBuffers;
use super::heap::Heap;
use super::job;
use super::layout::Layout;
use super::lists::{Stored, Uploader, label};
use crate::count::joins::lists::builder::Side;
use crate::count::joins::lists::list::{CELL_SHIFT, first_diagonals};
use crate::count::joins::lists::placements::Placements;
use crate::count::joins::lists::tree::{Member, Tree};
use crate::count::joins::schedule::cuts::Cuts;
use crate::count::joins::schedule::pane::Patch;
use crate::count::joins::schedule::{BuildLists, build_panes};
use crate::count::joins::threads::Threads;
use crate::count::plan::lines::{Colour, Lines, Parity};
use crate::count::plan::term::Term;
use crate::count::plan::units::Run;
use crate::{Control, Error, InstructionSet, Result};

/// The ranks of Ce, and of Co, that are joined.
const CELLS: usize = 4;
/// The placements in a cell: enough for a tree to have pivots, and for a stream to fill two chunks.
const IN_SLICED_CELL: usize = 72;
const IN_STREAMED_CELL: usize = 270;
/// The diagonals that a sliced placement uses at random, besides the one that most of them share.
const RANDOM_DIAGONALS: usize = 5;

pub fn run(gpus: &Gpus, control: &Control) -> Result<()> {
    let threads = Threads::start(1, control)?;
    for (index, card) in gpus.cards.iter().enumerate() {
        for layout in &gpus.layouts {
            let (found, expected) = values(gpus, index, layout, &threads)?;
            if found != expected {
                return Err(Error::Gpu(format!(
                    "{} failed its self-check, with {found} where the CPU gets {expected}",
                    card.name()
                )));
            }
        }
    }
    Ok(())
}

/// The value of a made-up patch of one term, on a card and on the host.
pub fn values(
    gpus: &Gpus,
    card: usize,
    layout: &Layout,
    threads: &Threads,
) -> Result<(u128, u128)> {
    let term = layout.term;
    let layout = Layout { cuts: Cuts::whole(term, [CELLS; 2]), ..*layout };
    // The first tiles, and their last ranks, where the weights vary.
    let unit = gpus.terms.unit(gpus.terms.units_of(term).start);
    let window = Parity::BOTH.map(|parity| unit.cols(parity).end);
    let window = window.map(|end| end.saturating_sub(CELLS)..end);
    let run = Run { numbers: unit.number..unit.number + 1, term, re: unit.re, ro: 0..1 };

    let heap = Heap::new(&gpus.cards[card..=card], gpus.heap_bytes);
    let buffers = BatchBuffers::new(&heap, gpus.matrix_bytes)?;
    let set = threads.control().instruction_set();
    let builder =
        || MadeUpLists { layout: &layout, set, uploader: Uploader::new(&layout, &heap, set) };
    let (mut found, mut expected) = (0, 0);
    build_panes(&[run], &layout.cuts, &window, &threads.workers(1, builder), |pane| {
        found += buffers
            .values(gpus.cards[card].as_ref(), &layout, &pane, &pane.patches)?
            .iter()
            .sum::<u128>();
        expected += pane.patches.iter().map(|patch| on_host(term, patch)).sum::<u128>();
        Ok(())
    })?;
    Ok((found, expected))
}

fn on_host(term: &Term, patch: &Patch) -> u128 {
    let [ces, cos] = &patch.cols;
    let mut value = 0;
    for re in patch.re.clone() {
        for ce in ces.clone() {
            for co in cos.clone() {
                let standing = term
                    .tile_standing(re, patch.ro)
                    .and(term.standing(re, Parity::Even, ce))
                    .and(term.standing(re, Parity::Odd, co));
                let black = pairs(term, Colour::Black, [re, ce], [patch.ro, co]);
                let white = pairs(term, Colour::White, [re, co], [patch.ro, ce]);
                value += u128::from(term.weight(standing)) * black * white;
            }
        }
    }
    value
}

/// The compatible pairs of two cells, each given by the ranks of its rows and columns.
fn pairs(term: &Term, colour: Colour, sliced: [usize; 2], streamed: [usize; 2]) -> u128 {
    let sliced = sliced_cell(term, colour, sliced);
    let partners = |(diagonals, _)| sliced.iter().filter(|&other| other & diagonals == 0).count();
    streamed_cell(term, colour, streamed).into_iter().map(partners).sum::<usize>() as u128
}

fn random_for(colour: Colour, [rows, cols]: [usize; 2]) -> Rng {
    Rng::with_seed((rows as u64) << 32 | (cols as u64) << 1 | colour as u64)
}

/// The diagonals of each placement.
fn sliced_cell(term: &Term, colour: Colour, ranks: [usize; 2]) -> Vec<u64> {
    let (mut random, mut cell) = (random_for(colour, ranks), Vec::new());
    for _ in 0..IN_SLICED_CELL {
        let mut diagonals = u64::from(random.u8(..4) > 0) << (term.n / 2);
        for _ in 0..RANDOM_DIAGONALS {
            diagonals |= 1 << (random.usize(..term.n) + 32 * random.usize(..2));
        }
        cell.push(diagonals);
    }
    cell
}

/// The diagonals and the code of each placement. Its queens may attack each other.
fn streamed_cell(term: &Term, colour: Colour, ranks: [usize; 2]) -> Vec<(u64, u64)> {
    let (class, mut random, mut cell) = (colour.streamed(), random_for(colour, ranks), Vec::new());
    let columns = Lines::all(term.n, class.cols).len();
    for _ in 0..IN_STREAMED_CELL {
        let (mut diagonals, mut code) = (0, 0);
        for (queen, row) in term.rows(class, ranks[0]).iter().enumerate() {
            let [sum, difference] = first_diagonals(term.n, row, class.cols);
            let col = random.usize(..columns);
            diagonals |= (1 << sum | 1 << difference) << col;
            let digit = if queen % 2 == 0 { col } else { col * columns };
            code += (digit as u64) << (queen / 2 * 8);
        }
        cell.push((diagonals, code));
    }
    cell
}

struct MadeUpLists<'a> {
    layout: &'a Layout<'a>,
    set: InstructionSet,
    uploader: Uploader<'a>,
}

impl<'a> BuildLists for MadeUpLists<'a> {
    type Tree = Stored<'a, job::Tree>;
    type Stream = Stored<'a, job::Stream>;

    fn tree(&mut self, side: &Side) -> Result<Self::Tree> {
        let (mut members, mut groups) = (Vec::new(), Vec::new());
        for (index, re) in side.rows.clone().enumerate() {
            for (cell, rank) in side.cols.clone().enumerate() {
                let (start, label) = (members.len(), label(side, index, cell));
                let placements = sliced_cell(self.layout.term, side.colour, [re, rank]);
                members.extend(placements.into_iter().map(|diagonals| Member { diagonals, label }));
                groups.push(start..members.len());
            }
        }
        let tree = Tree::grow(self.set, self.layout.packing(side.colour), &mut members, groups);
        self.uploader.store_tree(side, &tree)
    }

    fn stream(&mut self, side: &Side) -> Result<Self::Stream> {
        let mut placements = Placements::default();
        let mut out = placements.rewrite(side.cols.len() * IN_STREAMED_CELL);
        for (cell, rank) in (0..).zip(side.cols.clone()) {
            let ranks = [side.rows.start, rank];
            for (diagonals, code) in streamed_cell(self.layout.term, side.colour, ranks) {
                out.append(diagonals, code | cell << CELL_SHIFT);
            }
        }
        drop(out);
        let starts = (0..=side.cols.len()).map(|cells| cells * IN_STREAMED_CELL);
        self.uploader.store_stream(side, placements.view(), starts)
    }
}
