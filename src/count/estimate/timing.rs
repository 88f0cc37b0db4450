//! A projected time, and how far off it may be.

use std::ops::{AddAssign, RangeInclusive};
use std::time::Instant;

use crate::Result;

/// Other work on a machine changes its speed by about this share, which no short sample shows.
const DRIFT: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub seconds: f64,
    /// The square of the standard error.
    pub variance: f64,
    /// The part of `seconds` that was really timed.
    pub timed: f64,
}

impl Timing {
    /// Work that was all done, in this time.
    pub fn exact(seconds: f64) -> Timing {
        Timing { seconds, variance: 0.0, timed: seconds }
    }

    /// The mean of independent guesses, which took `timed` seconds. A lone one may be off by its size.
    pub fn of_guesses(guesses: &[f64], timed: f64) -> Timing {
        let count = guesses.len() as f64;
        let seconds = guesses.iter().sum::<f64>() / count;
        let squares: f64 = guesses.iter().map(|guess| (guess - seconds).powi(2)).sum();
        let variance =
            if count > 1.0 { squares / (count * (count - 1.0)) } else { seconds.powi(2) };
        Timing { seconds, variance, timed: timed.min(seconds) }
    }

    /// Two standard errors each way, with the machine's drift. Times err by factors, so the ends do.
    pub fn range(&self) -> RangeInclusive<f64> {
        let error = self.variance.sqrt() / self.seconds.max(f64::MIN_POSITIVE);
        let factor = 1.0 + (2.0 * error).hypot(DRIFT);
        self.seconds / factor..=self.seconds * factor
    }

    /// The share of the work that was timed.
    pub fn sampled(&self) -> f64 {
        if self.timed < self.seconds { self.timed / self.seconds } else { 1.0 }
    }
}

impl AddAssign for Timing {
    fn add_assign(&mut self, other: Timing) {
        self.seconds += other.seconds;
        self.variance += other.variance;
        self.timed += other.timed;
    }
}

/// The seconds that a job takes.
pub fn time(job: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    job().map(|()| start.elapsed().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_covers_the_true_mean_of_skewed_guesses() {
        let mut rng = fastrand::Rng::with_seed(28);
        let mut covered = 0;
        for _ in 0..400 {
            // Exponential, with mean 1.
            let guesses: Vec<_> = (0..30).map(|_| -(1.0 - rng.f64()).ln()).collect();
            covered += usize::from(Timing::of_guesses(&guesses, 0.0).range().contains(&1.0));
        }
        assert!((360..400).contains(&covered), "{covered}");
    }
}
