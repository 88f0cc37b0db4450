//! What is done with checkpoints: saving by default, sharding, merging and auditing.

pub mod audit;
pub mod autosave;
pub mod merge;
pub mod ranges;
pub mod shard;
