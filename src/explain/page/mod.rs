//! The page: one HTML file that holds its style, its scripts and every search that it plays.
//!
//! A search repeats itself: of the 33,588 steps of `scan` at n = 8, under a thousand differ. So
//! the page gets each distinct step once, and each search as a list of indices. `data.js`
//! describes the same data from the other side.

mod listing;

use std::collections::HashMap;

use serde::Serialize;

use super::messages::{MESSAGES, Narrator};
use super::{Explanation, Messages, Method, Step, Totals};
use crate::{Error, Result};
use listing::Listing;

/// The longest search that the page plays. With it, the largest page stays under 1 MiB.
const MAX_STEPS: u64 = 50_000;

/// Each comes after those that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("data.js"),
    include_str!("dom.js"),
    include_str!("words.js"),
    include_str!("search.js"),
    include_str!("lines.js"),
    include_str!("board.js"),
    include_str!("state.js"),
    include_str!("tree.js"),
    include_str!("source.js"),
    include_str!("results.js"),
    include_str!("link.js"),
    include_str!("player.js"),
    include_str!("controls.js"),
    include_str!("main.js"),
];

const STYLES: &str = concat!(
    include_str!("theme.css"),
    include_str!("page.css"),
    include_str!("cards.css"),
    include_str!("pictures.css")
);

impl Explanation {
    /// The largest board that the page takes.
    pub const MAX_PAGE_N: usize = 8;

    /// A web page that plays every method on every board up to this one.
    ///
    /// It is one file of under 1 MiB that works offline, also as the `srcdoc` of an `iframe`.
    /// It leaves out `loops` above n = 5, and says why.
    pub fn page(&self) -> Result<String> {
        if self.n > Self::MAX_PAGE_N {
            return Err(Error::TooLarge(format!(
                "the page stops at n = {}, as a larger search has too many steps for a file of \
                 1 MiB: `queens explain {}` tells the first steps, and `--json` gives more",
                Self::MAX_PAGE_N,
                self.n
            )));
        }
        // No `<` may stand in a script element, where it could start the closing tag.
        let data = serde_json::to_string(&Data::new(self)?).expect("plain data");
        let data = data.replace('<', r"\u003c");
        Ok(include_str!("page.html")
            .replace("{{language}}", self.language.code())
            .replace("{{noscript}}", &self.language.say("noscript", &[]))
            .replace("/* styles */", STYLES)
            .replace("/* scripts */", &joined_scripts())
            .replace(r#""{{data}}""#, &data))
    }
}

/// The modules as one, in which they see each other's names with no `import`.
fn joined_scripts() -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

#[derive(Serialize)]
struct Data {
    n: usize,
    method: Method,
    max_steps: u64,
    messages: &'static Messages,
    listings: Vec<Listing>,
    steps: Vec<ToldStep>,
    runs: Vec<Run>,
}

/// A step, with the key of its message.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct ToldStep {
    #[serde(flatten)]
    step: Step,
    message: &'static str,
}

/// One method on one board.
#[derive(Serialize)]
struct Run {
    n: usize,
    method: Method,
    totals: Totals,
    length: u64,
    /// Indices into the distinct steps, unless the search is too long to play.
    steps: Option<Vec<usize>>,
}

impl Data {
    fn new(explanation: &Explanation) -> Result<Data> {
        let mut distinct = DistinctSteps::default();
        let mut runs = Vec::new();
        for n in explanation.n.min(1)..=explanation.n {
            for method in Method::ALL {
                let totals = Totals::of(method, n)?;
                let length = totals.steps();
                let steps = (length <= MAX_STEPS).then(|| distinct.record(method, n));
                runs.push(Run { n, method, totals, length, steps: steps.transpose()? });
            }
        }
        Ok(Data {
            n: explanation.n,
            method: explanation.method,
            max_steps: MAX_STEPS,
            messages: &MESSAGES,
            listings: Method::ALL.map(Listing::of).into(),
            steps: distinct.steps,
            runs,
        })
    }
}

#[derive(Default)]
struct DistinctSteps {
    steps: Vec<ToldStep>,
    indices: HashMap<ToldStep, usize>,
}

impl DistinctSteps {
    /// Runs a search, and gives the index of each of its steps.
    fn record(&mut self, method: Method, n: usize) -> Result<Vec<usize>> {
        let mut narrator = Narrator::new(n, method);
        let mut recording = Vec::new();
        method.run(n, |step| {
            let told = ToldStep { message: narrator.key(&step), step };
            recording.push(*self.indices.entry(told).or_insert_with_key(|told| {
                self.steps.push(told.clone());
                self.steps.len() - 1
            }));
            Ok(())
        })?;
        Ok(recording)
    }
}
