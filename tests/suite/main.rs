//! Tests of the library and the binary as users call them, a module per command.

mod check;
mod common;
mod count;
mod explain;
mod find;
mod gpu;
mod read;
mod solve;
