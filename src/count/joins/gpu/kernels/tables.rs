//! Tables in shared memory that test one streamed placement against a block in a few loads.
//!
//! For each pair of rows and each two columns, an entry has the block's placements that spare both
//! squares. A *team* of threads reads an entry together, a quad each. A full team's read takes
//! each of the 32 memory banks once, so that no two reads conflict:
//!
//! ```text
//! thread  0  1  2  3  4  5  6  7 | 8  9 ... 15 | 16 ... 23 | 24 ... 31
//! quad    0  1  2  3  4  5  6  7 | 0  1 ...  7 |  0 ...  7 |  0 ...  7
//! code    queue[0]               | queue[1]    | queue[2]  | queue[3]
//! ```
//!
//! Where the tables would not fit, teams are smaller, and several groups share out a block's quads.

use super::job::{CODE_BYTES, Code, ColourJob, QUAD_BYTES, QUADS, Quad, TableSize};
use super::thread::{Thread, WARP, strided};

/// One thread's view of the tables, for a stream with `PAIRS` pairs of rows.
pub struct Tables<'a, T, const PAIRS: usize> {
    thread: &'a T,
    table_size: TableSize,
    /// The group's block of the tree.
    pub block: u32,
    /// The thread's quad of that block.
    pub quad: u32,
    /// The address of that quad in the first entry.
    first: u32,
    /// The address of the warp's queue.
    queue: u32,
}

impl<'a, T: Thread, const PAIRS: usize> Tables<'a, T, PAIRS> {
    /// Fills the tables, with the rest of the group, and waits for it.
    #[inline(always)]
    pub fn fill(thread: &'a T, join: &ColourJob) -> Self {
        let table_size @ TableSize { queens, columns, team_log, threads } = join.table_size;
        let member = thread.id() % (1 << team_log);
        let quad_of_tree = (thread.group().0 << team_log) + member;
        let (block, quad) = (quad_of_tree / QUADS, quad_of_tree % QUADS);
        let first = thread.shared() + table_size.tables_address() + member * QUAD_BYTES;
        let queue =
            thread.shared() + TableSize::QUEUES_ADDRESS + thread.id() / WARP * WARP * CODE_BYTES;
        let tables = Tables { thread, table_size, block, quad, first, queue };

        let rows_of_block = join.tree.blocks.skip(block * 64 * QUADS + quad);
        let free = |diagonal: u32| thread.load(rows_of_block, diagonal * QUADS);
        let spared_in = |row: u32| {
            let [sum, difference] = thread.load(join.stream.first_squares, row);
            move |col: u32| free(sum + col) & free(difference + col)
        };
        let (team, teams) = (thread.id() >> team_log, threads >> team_log);
        for line in strided(team, table_size.lines(), teams) {
            let (pair, lower_col) = (line / columns, line % columns);
            let has_lower_row = 2 * pair + 1 < queens;
            let lower = if has_lower_row { spared_in(2 * pair + 1)(lower_col) } else { Quad::ALL };
            let upper = spared_in(2 * pair);
            for col in 0..columns {
                thread.write(tables.address(0, line * columns + col), (upper(col) & lower).0);
            }
        }
        thread.sync_group();
        tables
    }

    #[inline(always)]
    fn address(&self, pair: u32, entry: u32) -> u32 {
        let (columns, entry_bytes) = (self.table_size.columns, self.table_size.entry_bytes());
        self.first + pair * columns * columns * entry_bytes + entry * entry_bytes
    }

    /// The address of a place in the warp's queue, which holds 32 codes.
    #[inline(always)]
    pub fn queue(&self, place: u32) -> u32 {
        self.queue + place * CODE_BYTES
    }

    /// Shares out the first `queued` codes of the queue among the warp's teams, and calls `visit`
    /// with each code and the placements of the thread's quad that are compatible with it.
    #[inline(always)]
    pub fn test_queue(&self, queued: u32, mut visit: impl FnMut(Code, Quad)) {
        let (thread, team_log) = (self.thread, self.table_size.team_log);
        thread.sync_warp();
        let (first, teams) = (self.queue(thread.position() >> team_log), WARP >> team_log);
        for address in strided(first, self.queue(queued), teams * CODE_BYTES) {
            let code = Code(thread.read(address));
            let mut compatible = Quad::ALL;
            for pair in 0..PAIRS {
                let entry = thread.read(self.address(pair as u32, code.entry(pair)));
                compatible = compatible & Quad(entry);
            }
            visit(code, compatible);
        }
        thread.sync_warp();
    }
}

impl ColourJob {
    /// The place in the matrix of a streamed cell and a label.
    #[inline(always)]
    pub fn entry(&self, cell: u32, label: u32) -> u32 {
        cell * self.stride + label
    }
}

impl Quad {
    const ALL: Quad = Quad([u32::MAX; 4]);
}

impl core::ops::BitAnd for Quad {
    type Output = Quad;

    #[inline(always)]
    fn bitand(self, other: Quad) -> Quad {
        Quad(core::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Code {
    #[inline(always)]
    fn entry(self, pair: usize) -> u32 {
        self.0[pair / 4] >> (pair % 4 * 8) & 0xff
    }

    #[inline(always)]
    pub fn cell(self) -> u32 {
        self.0[1] >> (Code::CELL_SHIFT - 32)
    }
}
