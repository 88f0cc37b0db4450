//! Tests of the library and the binary as users call them, a module per command.

mod approximate;
mod audit;
mod autosave;
mod check;
mod checkpoint;
mod common;
mod count;
mod draw;
mod estimate;
mod explain;
mod export;
mod find;
mod fixtures;
mod gpu;
mod install;
mod merge;
mod puzzle;
mod read;
mod scratch;
mod solve;
mod symmetric;
