//! Times `queens solve`.

pub fn run() {}
