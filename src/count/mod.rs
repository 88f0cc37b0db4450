//! The `count` job.
