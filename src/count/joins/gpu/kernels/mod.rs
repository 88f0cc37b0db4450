//! The kernels, written once for the GPU and for the emulator of the tests.
//!
//! A patch takes three of them:
//!
//! 1. [`Kernel::CountPairs`] counts the light colour's pairs into a matrix, by the counting join.
//! 2. [`Kernel::Weigh`] multiplies that matrix by the weights, and transposes it.
//! 3. [`Kernel::SumLanes`] or [`Kernel::SumHits`] adds up the result over the heavy colour's pairs,
//!    by the counting join or by the weighted join.
//!
//! They reach the hardware only through `Thread`, and use nothing outside this folder and `job`.
//! `kernels/make-ptx.sh` compiles them to `kernels.ptx`: run it after any change here.

mod counting;
mod tables;
pub mod thread;
mod weigh;
mod weighted;

use super::job::{self, Array, Job, Kernel};
use thread::Thread;

/// Calls a join that is unrolled for the number of pairs of rows in its stream.
macro_rules! unrolled {
    ($join:expr, $module:ident::$function:ident $arguments:tt) => {
        match $join.table_size.queens.div_ceil(2) {
            1 => $module::$function::<1> $arguments,
            2 => $module::$function::<2> $arguments,
            3 => $module::$function::<3> $arguments,
            4 => $module::$function::<4> $arguments,
            5 => $module::$function::<5> $arguments,
            _ => $module::$function::<6> $arguments,
        }
    };
}

/// Does one thread's part of a kernel. Each row of the grid has one of the `jobs`.
#[inline(always)]
pub fn run(thread: &impl Thread, kernel: Kernel, jobs: Array<Job>) {
    let job = &thread.load(jobs, thread.group().1);
    if thread.group().0 >= job.groups(kernel) {
        return;
    }
    match kernel {
        Kernel::CountPairs => unrolled!(job.light, counting::count_pairs(thread, job)),
        Kernel::Weigh => weigh::weigh(thread, job),
        Kernel::SumLanes => unrolled!(job.heavy, counting::sum(thread, job)),
        Kernel::SumHits => unrolled!(job.heavy, weighted::sum(thread, job)),
    }
}
