//! Limits on memory and files. A command that runs into one ends with exit code 2 and the cause.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;

use crate::exit::{Outcome, say};

/// Handles the signals by which the system would end the process at a limit.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGABRT, SIGXFSZ};

        // With a handler, a write past `ulimit -f` fails as on a full disk.
        signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
        // A new thread allocates outside Rust's allocator. If that fails, it says so and aborts.
        let exit_if_out_of_memory = || {
            if io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory {
                signal_hook::low_level::exit(Outcome::Failed as i32);
            }
        };
        // SAFETY: a signal handler may read `errno` and call `_exit`.
        unsafe { signal_hook::low_level::register(SIGABRT, exit_if_out_of_memory) }?;
    }
    Ok(())
}

/// Where `--memory` is tight, has freed lists go back to the system at once.
///
/// glibc keeps up to 64 MiB of freed memory for each thread, which only a setting for the whole process
/// prevents. That is the command's to change, and not the library's.
pub fn keep_within(memory: Option<usize>, threads: usize) {
    if memory.is_some_and(|bytes| bytes >> 20 < 256 + 64 * threads) {
        // SAFETY: `mallopt` locks the allocator, and changes only where later allocations lie.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 16);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 17);
        }
    }
}

/// The system's allocator, but for a failure, at which Rust would abort.
struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

// SAFETY: each call goes to the system's allocator as it is.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        or_exit(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        or_exit(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        or_exit(unsafe { System.realloc(memory, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(memory, layout) }
    }
}

fn or_exit(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() { out_of_memory(bytes) } else { memory }
}

/// It allocates nothing. A checkpoint needs no clean-up, since any prefix of one is sound.
#[cold]
fn out_of_memory(bytes: usize) -> ! {
    // Other threads that fail wait here, so the message comes once.
    let _only_speaker = io::stderr().lock();
    say(format_args!(
        "out of memory: the system refused {bytes} more bytes; see `ulimit -v`, or for a count --memory"
    ));
    signal_hook::low_level::exit(Outcome::Failed as i32)
}
