//! Times `queens check`.

pub fn run() {}
