//! The `check` job.
