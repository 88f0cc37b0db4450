//! Times `queens count`.

pub fn run() {}
