//! The `search` job.
