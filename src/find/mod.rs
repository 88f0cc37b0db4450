//! The `find` job.
