//! What the host tells the kernels. Both are compiled from this file, so they agree on its layout.
//!
//! No counter overflows:
//!
//! - The light colour has at most 8 queens in a class, so an entry has under (8!)² < 2³¹ pairs.
//! - A job fails if an entry reaches [`ENTRY_LIMIT`], so a weighted entry is below 2²⁷.
//! - A stream has under 2²⁷ placements, so a warp meets under 2³⁷ pairs, and its sum fits 64 bits.
//! - The two halves of that sum go to separate 64-bit totals.

use core::marker::PhantomData;

/// The placements in a block of a tree.
pub const BLOCK: u32 = 1024;
/// The quads in one diagonal's row of a block.
pub const QUADS: u32 = BLOCK / 128;
pub const QUAD_BYTES: u32 = size_of::<Quad>() as u32;
pub const CODE_BYTES: u32 = size_of::<Code>() as u32;
/// The most Re in a band.
pub const BAND: u32 = 8;
/// Standings are numbered below this.
pub const STANDINGS: u32 = 6;
/// A power of two, below which an entry leaves room for its weight.
pub const ENTRY_LIMIT: u32 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    CountPairs,
    Weigh,
    SumLanes,
    SumHits,
}

/// Where an array starts, in bytes from the start of the one allocation that a card has.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(transparent)]
pub struct Array<T>(pub u64, PhantomData<T>);

impl<T> Array<T> {
    #[inline(always)]
    pub fn at(offset: u64) -> Array<T> {
        Array(offset, PhantomData)
    }

    /// The array without its first `count` items.
    #[inline(always)]
    pub fn skip(self, count: u32) -> Array<T> {
        Array::at(self.0 + u64::from(count) * size_of::<T>() as u64)
    }

    #[inline(always)]
    pub fn cast<U>(self) -> Array<U> {
        Array::at(self.0)
    }
}

/// Four words, the most that a thread loads at once.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C, align(16))]
pub struct Quad(pub [u32; 4]);

/// The code of a streamed placement, as a list has it, low word first.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C, align(8))]
pub struct Code(pub [u32; 2]);

impl Code {
    pub const CELL_SHIFT: u32 = 48;
}

/// The bit-sliced side of a join.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct Tree {
    /// For each block and each of 64 diagonals, the placements that leave it free.
    pub blocks: Array<Quad>,
    /// For each block, the diagonals that all its placements use.
    pub pivots: Array<u64>,
    /// The label of each lane: `width` times its Re's place in the band, plus its cell.
    pub labels: Array<u32>,
    /// For each label, the standing of its cell beside its Re.
    pub standings: Array<u8>,
    /// The number of cells, rounded up to a multiple of four.
    pub width: u32,
    pub block_count: u32,
}

/// The streamed side of a join. Its *items* are placements for the counting join, and *chunks*, or
/// bit-sliced blocks of placements, for the weighted join.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct Stream {
    /// The code of each placement.
    pub codes: Array<Code>,
    /// For each item, the diagonals that all of it uses.
    pub diagonals: Array<u64>,
    /// For each number of cells, the number of items that it takes to hold the first so many.
    pub starts: Array<u32>,
    /// For each chunk and each of 64 diagonals, the placements that leave it free.
    pub chunks: Array<u32>,
    /// For each row, the two diagonals of its first square. Each step along the row adds one.
    pub first_squares: Array<[u32; 2]>,
}

/// The size of a join's tables, and of the group of threads that shares them.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct TableSize {
    /// The queens of a streamed placement.
    pub queens: u32,
    /// The columns of their class.
    pub columns: u32,
    /// The logarithm of the threads in a team: at most 3, for a thread on each quad.
    pub team_log: u32,
    /// The threads in a group.
    pub threads: u32,
}

/// Shared memory holds a block's labels, then a queue for each warp, and then the tables.
impl TableSize {
    pub const LABELS_ADDRESS: u32 = 0;
    pub const QUEUES_ADDRESS: u32 = TableSize::LABELS_ADDRESS + 4 * BLOCK;

    #[inline(always)]
    pub fn tables_address(self) -> u32 {
        TableSize::QUEUES_ADDRESS + self.threads * CODE_BYTES
    }

    /// The lines of the tables, each with an entry for each column. A last row alone takes one.
    #[inline(always)]
    pub fn lines(self) -> u32 {
        self.queens / 2 * self.columns + self.queens % 2
    }

    #[inline(always)]
    pub fn entry_bytes(self) -> u32 {
        QUAD_BYTES << self.team_log
    }
}

/// One colour of a patch.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct ColourJob {
    pub tree: Tree,
    pub stream: Stream,
    pub table_size: TableSize,
    /// A row for each streamed cell, and a column for each label. The light colour's holds its
    /// pairs, and the heavy colour's holds those same pairs times their weights.
    pub matrix: Array<u32>,
    /// The cells of the stream that the patch has.
    pub cells: u32,
    /// The entries in a row of the matrix.
    pub stride: u32,
}

/// One patch.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "nvptx64"), derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct Job {
    pub light: ColourJob,
    pub heavy: ColourJob,
    /// The weight for the standings of a tile and of two cells.
    pub weights: Array<u8>,
    /// The standing of the tile of each Re, a byte each.
    pub tile_standings: u64,
    /// Three counters, which start at zero.
    pub outcome: Array<u64>,
}

impl Job {
    /// The patch's value is this counter,
    pub const LOW: u32 = 0;
    /// plus 2³² times this one,
    pub const HIGH: u32 = 1;
    /// provided that this one is zero.
    pub const OVERFLOWS: u32 = 2;

    /// The groups of threads that a kernel has work for.
    #[inline(always)]
    pub fn groups(&self, kernel: Kernel) -> u32 {
        let for_blocks =
            |join: &ColourJob| join.tree.block_count * (QUADS >> join.table_size.team_log);
        match kernel {
            Kernel::CountPairs => for_blocks(&self.light),
            Kernel::Weigh => BAND,
            Kernel::SumLanes | Kernel::SumHits => for_blocks(&self.heavy),
        }
    }
}
