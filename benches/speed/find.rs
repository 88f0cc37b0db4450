//! Times `queens find`.

pub fn run() {}
