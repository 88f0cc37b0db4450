//! Lets a count save itself when it is told to stop.

use std::io;

use queens::Control;
use signal_hook::consts::{SIGINT, SIGTERM};

/// Makes SIGINT and SIGTERM cancel the job, instead of ending the process.
///
/// A second signal does no more than the first, since `timeout` and Slurm both send two at once.
pub fn cancel_on_signals(control: &Control) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        let control = control.clone();
        // SAFETY: `cancel` only stores to an atomic, which a signal handler may do.
        unsafe { signal_hook::low_level::register(signal, move || control.cancel()) }?;
    }
    Ok(())
}
