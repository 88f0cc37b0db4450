//! The two sides of a join, for any device: lists to stream, and trees of bit-sliced blocks.

pub mod builder;
pub mod list;
pub mod placements;
pub mod tree;
