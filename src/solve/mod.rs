//! The `solve` job.
