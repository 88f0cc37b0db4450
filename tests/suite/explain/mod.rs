//! Tests of `explain`. The page is played in a browser by page/tests.

mod command;
mod methods;
