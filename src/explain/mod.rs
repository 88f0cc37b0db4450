//! The `explain` job.
