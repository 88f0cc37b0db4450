//! The root of the crate that `make-ptx.sh` compiles: `Thread` on a real GPU, and the entry points.
//! This is the only unstable Rust in the project, and no build of `queens` includes it.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, link_llvm_intrinsics, stdarch_nvptx)]
#![allow(internal_features)]

#[path = "../src/count/joins/gpu/job.rs"]
mod job;
#[path = "../src/count/joins/gpu/kernels/mod.rs"]
mod kernels;

use core::arch::{asm, global_asm, nvptx};

use job::{Array, Kernel};
use kernels::thread::Thread;

global_asm!(".extern .shared .align 128 .b8 shared_memory[];");

// Unlike inline assembly, these tell the optimiser that a whole warp must reach them together.
unsafe extern "C" {
    #[link_name = "llvm.nvvm.bar.warp.sync"]
    safe fn sync_warp(mask: u32);
    #[link_name = "llvm.nvvm.shfl.sync.idx.i32"]
    safe fn shuffle(mask: u32, value: u32, position: u32, last_position: u32) -> u32;
    #[link_name = "llvm.nvvm.vote.ballot.sync"]
    safe fn vote(mask: u32, yes: bool) -> u32;
}

const WHOLE_WARP: u32 = u32::MAX;

/// A thread whose every array and address is in bounds and aligned, as the emulator checks.
struct Gpu {
    memory: *mut u8,
}

impl Gpu {
    #[inline(always)]
    fn pointer<T>(&self, array: Array<T>, index: u32) -> *mut T {
        self.memory.wrapping_add(array.0 as usize).cast::<T>().wrapping_add(index as usize)
    }

    /// With a plain pointer, an atomic addition would first ask which memory it points into.
    #[inline(always)]
    fn global_address<T>(&self, array: Array<T>, index: u32) -> u64 {
        let pointer = self.pointer(array, index) as u64;
        let address;
        // SAFETY: this only converts an address.
        unsafe {
            asm!(
                "cvta.to.global.u64 {}, {};",
                out(reg64) address, in(reg64) pointer, options(pure, nomem),
            )
        };
        address
    }
}

impl Thread for Gpu {
    #[inline(always)]
    fn id(&self) -> u32 {
        // SAFETY: every thread has this register.
        unsafe { nvptx::_thread_idx_x() }
    }

    #[inline(always)]
    fn threads(&self) -> u32 {
        // SAFETY: every thread has this register.
        unsafe { nvptx::_block_dim_x() }
    }

    #[inline(always)]
    fn group(&self) -> (u32, u32) {
        // SAFETY: every thread has these registers.
        unsafe { (nvptx::_block_idx_x(), nvptx::_block_idx_y()) }
    }

    #[inline(always)]
    fn load<T: Copy>(&self, array: Array<T>, index: u32) -> T {
        // SAFETY: see `Gpu`. No kernel writes to an array that it loads from.
        unsafe { self.pointer(array, index).read() }
    }

    #[inline(always)]
    fn store(&self, array: Array<u32>, index: u32, value: u32) {
        // SAFETY: see `Gpu`. No other thread stores to this item.
        unsafe { self.pointer(array, index).write(value) }
    }

    #[inline(always)]
    fn add(&self, array: Array<u32>, index: u32, value: u32) {
        let item = self.global_address(array, index);
        // SAFETY: see `Gpu`.
        unsafe { asm!("red.global.add.u32 [{}], {};", in(reg64) item, in(reg32) value) }
    }

    #[inline(always)]
    fn add_wide(&self, array: Array<u64>, index: u32, value: u64) {
        let item = self.global_address(array, index);
        // SAFETY: see `Gpu`.
        unsafe { asm!("red.global.add.u64 [{}], {};", in(reg64) item, in(reg64) value) }
    }

    #[inline(always)]
    fn shared(&self) -> u32 {
        let start;
        // SAFETY: this only takes the address of a symbol.
        unsafe { asm!("mov.u32 {}, shared_memory;", out(reg32) start, options(pure, nomem)) };
        start
    }

    #[inline(always)]
    fn read<const WORDS: usize>(&self, at: u32) -> [u32; WORDS] {
        let [mut a, mut b, mut c, mut d] = [0; 4];
        // SAFETY: see `Gpu`.
        unsafe {
            match WORDS {
                1 => asm!("ld.shared.u32 {}, [{}];", out(reg32) a, in(reg32) at),
                2 => asm!(
                    "ld.shared.v2.u32 {{{}, {}}}, [{}];",
                    out(reg32) a, out(reg32) b, in(reg32) at,
                ),
                _ => asm!(
                    "ld.shared.v4.u32 {{{}, {}, {}, {}}}, [{}];",
                    out(reg32) a, out(reg32) b, out(reg32) c, out(reg32) d, in(reg32) at,
                ),
            }
        }
        core::array::from_fn(|word| [a, b, c, d][word])
    }

    #[inline(always)]
    fn write<const WORDS: usize>(&self, at: u32, words: [u32; WORDS]) {
        // SAFETY: see `Gpu`.
        unsafe {
            match words[..] {
                [a] => asm!("st.shared.u32 [{}], {};", in(reg32) at, in(reg32) a),
                [a, b] => asm!(
                    "st.shared.v2.u32 [{}], {{{}, {}}};",
                    in(reg32) at, in(reg32) a, in(reg32) b,
                ),
                [a, b, c, d] => asm!(
                    "st.shared.v4.u32 [{}], {{{}, {}, {}, {}}};",
                    in(reg32) at, in(reg32) a, in(reg32) b, in(reg32) c, in(reg32) d,
                ),
                _ => unreachable!(),
            }
        }
    }

    #[inline(always)]
    fn sync_group(&self) {
        // SAFETY: the whole group reaches each barrier, as the emulator checks.
        unsafe { nvptx::_syncthreads() }
    }

    #[inline(always)]
    fn sync_warp(&self) {
        sync_warp(WHOLE_WARP);
    }

    #[inline(always)]
    fn shuffle(&self, value: u32, position: u32) -> u32 {
        shuffle(WHOLE_WARP, value, position % 32, 31)
    }

    #[inline(always)]
    fn vote(&self, yes: bool) -> u32 {
        vote(WHOLE_WARP, yes)
    }

    #[inline(always)]
    fn highest_bit(&self, bits: u32) -> u32 {
        let place;
        // SAFETY: this is arithmetic.
        unsafe {
            asm!("bfind.u32 {}, {};", out(reg32) place, in(reg32) bits, options(pure, nomem))
        };
        place
    }
}

macro_rules! entry_points {
    ($($kernel:ident),*) => {$(
        /// # Safety
        /// `memory` holds, at the offset `jobs`, a valid job for each row of the grid.
        #[unsafe(no_mangle)]
        #[allow(non_snake_case)]
        unsafe extern "ptx-kernel" fn $kernel(memory: *mut u8, jobs: u64) {
            kernels::run(&Gpu { memory }, Kernel::$kernel, Array::at(jobs));
        }
    )*};
}

entry_points!(CountPairs, Weigh, SumLanes, SumHits);
