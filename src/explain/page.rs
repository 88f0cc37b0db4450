//! The page, opened on an explanation. `page/build.sh` builds it.

use std::collections::BTreeSet;

use super::{Explanation, search::Search};
use crate::{Error, Result, Square};

const PAGE: &str = include_str!("../../docs/index.html");

/// `data-opens` takes the fields of a link, for a page whose address has none.
const ROOT: &str = r#"<html lang="en" data-opens="">"#;

impl Explanation {
    /// The largest board that the page takes.
    pub const MAX_PAGE_N: usize = 12;

    /// The web page, opened on this search.
    ///
    /// It is one file of under 2 MiB that works offline, also as the `srcdoc` of an `iframe`.
    pub fn page(&self) -> Result<String> {
        let Search { method, puzzle, seed, .. } = &self.search;
        let (n, language) = (puzzle.n(), self.language);
        if n > Self::MAX_PAGE_N {
            return Err(Error::TooLarge(format!(
                "the page stops at n = {}: `queens explain {n}` tells the first steps, \
                 and `--json` gives more",
                Self::MAX_PAGE_N
            )));
        }
        let (place, block) = (list(puzzle.placed()), list(puzzle.blocked()));
        let link = format!(
            "method={method}&amp;n={n}&amp;place={place}&amp;block={block}&amp;seed={seed}\
             &amp;lang={language}"
        );
        Ok(PAGE.replacen(ROOT, &format!(r#"<html lang="{language}" data-opens="{link}">"#), 1))
    }
}

fn list(squares: &BTreeSet<Square>) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(";")
}
