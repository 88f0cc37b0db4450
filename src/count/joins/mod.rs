//! How a unit is computed. All of this is tuning: no choice made here changes a value.
//!
//! The [`engine`] hands runs of units to a [`backend`]. The `merging` join is one, for large boards.
//! The table joins are one on the `cpu` and one on the `gpu`, which share the `schedule`. All these
//! build `lists`, and the `plain` one is their oracle.

pub mod backend;
pub mod cost;
mod cpu;
pub mod device;
pub mod engine;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod lists;
pub mod memory;
mod merging;
mod plain;
mod schedule;
#[cfg(test)]
mod tests;
mod threads;
#[cfg(test)]
mod windows;
