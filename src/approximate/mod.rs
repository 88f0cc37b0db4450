//! Estimates the number of solutions, with a standard error, where counting would take too long.
//!
//! ```
//! use std::time::Duration;
//! use queens::{Control, approximate::approximate};
//!
//! let found = approximate(&64.into(), Duration::from_millis(100), 7, &Control::new())?;
//! assert!(found.standard_error < 0.1 * found.value);
//! println!("{found}");
//! # Ok::<(), queens::Error>(())
//! ```

mod beam;
mod partial;

use std::fmt;
use std::time::Duration;

use fastrand::Rng;

use self::beam::Beam;
use crate::clock::Instant;
use crate::find::obstacle;
use crate::open::OpenSquares;
use crate::vector::vectorized;
use crate::{Control, Error, Puzzle, Result};

/// The largest board.
pub const MAX_N: usize = 128;
/// The time that the command and the Python package sample for, unless they are told otherwise.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Each thread takes this many samples however short the time, so that their spread is known.
const FEWEST_SAMPLES: u64 = 32;
/// With a larger error than this share of the value, a few lucky samples decide both.
const RELIABLE_ERROR: f64 = 0.1;

/// An estimate of a count. It prints as `about 2.8903e19 ± 3.1e16 (standard error, 0.11%)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approximation {
    /// The estimate. Its mean over all seeds is the count.
    pub value: f64,
    /// The count is within two of these of the value about 19 times in 20.
    ///
    /// It is 0 where the count turned out to need no samples, and infinite where no sample met a
    /// solution, which does not prove that there is none.
    pub standard_error: f64,
    /// The number of independent samples.
    pub samples: u64,
}

/// Estimates the number of solutions of `puzzle` by sampling for `time`, on all of `control`'s threads.
///
/// `seed` sets the random numbers. How many are used depends on the machine, unless `time` is zero.
///
/// # Errors
/// [`Error::TooLarge`] past [`MAX_N`], and [`Error::Stopped`] if `control` ends the sampling early.
pub fn approximate(
    puzzle: &Puzzle,
    time: Duration,
    seed: u64,
    control: &Control,
) -> Result<Approximation> {
    let (start, n) = (Instant::now(), puzzle.n());
    if n > MAX_N {
        return Err(Error::TooLarge(format!("approximate counts stop at n = {MAX_N}, not {n}")));
    }
    if obstacle(puzzle, control)?.is_some() {
        return Ok(Approximation::exact(0.0));
    }
    let open = OpenSquares::new(puzzle);
    let mut random = Rng::with_seed(seed);
    let trial = Beam::new(&open, random.fork()).sample();
    if trial.is_exact {
        return Ok(Approximation::exact(trial.value));
    }

    let seeds: Vec<u64> = (0..control.threads()).map(|_| random.u64(..)).collect();
    control.begin((time.as_micros() as u64).saturating_mul(seeds.len() as u64));
    let by_thread = control.pool()?.broadcast(|thread| {
        let beam = Beam::new(&open, Rng::with_seed(seeds[thread.index()]));
        sample_for(beam, start, time, control)
    });
    let found = Approximation::average(&by_thread.into_iter().collect::<Result<Vec<_>>>()?);
    if found.value == 0.0 {
        control.notify("no sample met a solution; `queens find` tells whether there is one");
        return Ok(Approximation { standard_error: f64::INFINITY, ..found });
    }
    if found.standard_error > RELIABLE_ERROR * found.value {
        control
            .notify("few samples met a solution, so the true error may be larger; sample longer");
    }
    Ok(found)
}

/// The mean of one thread's samples.
fn sample_for(
    mut beam: Beam,
    start: Instant,
    time: Duration,
    control: &Control,
) -> Result<Approximation> {
    // Welford's running mean, and the root of the summed squares, which would overflow as they are.
    let (mut samples, mut mean, mut spread) = (0, 0.0, 0f64);
    let mut reported = 0;
    loop {
        control.check()?;
        let value = vectorized!(control.instruction_set(), _simd => beam.sample()).value;
        let elapsed = start.elapsed();
        // The sample that crosses the deadline is likelier to be a slow one, and would be a bias.
        if samples >= FEWEST_SAMPLES && elapsed >= time {
            let standard_error = spread / ((samples * (samples - 1)) as f64).sqrt();
            return Ok(Approximation { value: mean, standard_error, samples });
        }
        samples += 1;
        let step = (value - mean) / samples as f64;
        mean += step;
        spread = spread.hypot(step * ((samples * (samples - 1)) as f64).sqrt());
        control.advance(elapsed.as_micros() as u64 - reported);
        reported = elapsed.as_micros() as u64;
    }
}

impl Approximation {
    fn exact(value: f64) -> Approximation {
        Approximation { value, standard_error: 0.0, samples: 0 }
    }

    /// Of independent estimates.
    fn average(parts: &[Approximation]) -> Approximation {
        let count = parts.len() as f64;
        let errors = parts.iter().map(|part| part.standard_error);
        Approximation {
            value: parts.iter().map(|part| part.value).sum::<f64>() / count,
            standard_error: errors.fold(0.0, f64::hypot) / count,
            samples: parts.iter().map(|part| part.samples).sum(),
        }
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Approximation { value, standard_error: error, .. } = *self;
        if error == 0.0 {
            return write!(f, "about {value} ± 0 (standard error)");
        }
        if error.is_infinite() {
            return write!(f, "about {value} ± an unknown error");
        }
        // The value ends where the two digits of the error do.
        let digits = (value.log10().floor() - error.log10().floor()) as usize + 1;
        let percent = 100.0 * error / value;
        let places = (1.0 - percent.log10().floor()) as usize;
        write!(f, "about {value:.digits$e} ± {error:.1e} (standard error, {percent:.places$}%)")
    }
}
