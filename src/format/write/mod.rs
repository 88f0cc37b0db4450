//! Writes boards as text and pictures.

/// A way to write boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Rows of `.` and `Q`, with a blank line between boards.
    Grid,
}
