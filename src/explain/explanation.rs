//! What to explain, and how much of it.

use super::{Language, Method, Moment, Totals, search::Search};
use crate::{Error, Puzzle, Result, Stop};

/// One search, ready to be shown as text, as JSON or as a page.
///
/// ```
/// use queens::explain::{Explanation, Language, Method};
///
/// let explanation = Explanation::new(4)?.with_method(Method::Sets);
/// explanation.write_text(std::io::stdout())?;
/// let html: String = explanation.with_language(Language::Chinese).page()?;
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) search: Search,
    pub(super) language: Language,
    limit: Option<u64>,
}

/// How far a search was shown.
pub(super) struct Ending {
    pub shown: u64,
    /// Those of the whole search, unless it is too long to count.
    pub totals: Option<Totals>,
}

impl Ending {
    pub fn left_out(&self) -> Option<u64> {
        self.totals.map(|totals| totals.steps() - self.shown)
    }
}

impl Explanation {
    /// Explains [`scan`](super::scan) in English, on a [`Puzzle`] or on the empty board of a size,
    /// with up to [`MAX_N`](super::MAX_N) rows.
    pub fn new(puzzle: impl Into<Puzzle>) -> Result<Explanation> {
        let search = Search::new(Method::default(), puzzle.into(), 0)?;
        Ok(Explanation { search, language: Language::default(), limit: None })
    }

    /// Explains this method. The page opens on it.
    pub fn with_method(self, method: Method) -> Explanation {
        Explanation { search: Search { method, ..self.search }, ..self }
    }

    /// Gives [`repair`](super::repair) this seed, in place of 0.
    pub fn with_seed(self, seed: u64) -> Explanation {
        Explanation { search: Search { seed, ..self.search }, ..self }
    }

    /// Speaks this language. The page opens in it.
    pub fn with_language(self, language: Language) -> Explanation {
        Explanation { language, ..self }
    }

    /// Writes at most this many steps, in place of [`TEXT_STEPS`](Self::TEXT_STEPS) or
    /// [`JSON_STEPS`](Self::JSON_STEPS). The page always plays whole searches.
    pub fn with_limit(self, steps: u64) -> Explanation {
        Explanation { limit: Some(steps), ..self }
    }

    /// Runs the search, and stops it at the limit.
    pub(super) fn play(
        &self,
        default_limit: u64,
        mut show: impl FnMut(&Moment) -> Result<()>,
    ) -> Result<Ending> {
        let limit = self.limit.unwrap_or(default_limit);
        let mut moment = Moment::start(&self.search);
        let outcome = self.search.run(|step| {
            if moment.totals.steps() == limit {
                return Err(Error::Stopped(Stop::Cancelled));
            }
            moment.advance(step);
            show(&moment)
        });
        let totals = match outcome {
            Ok(()) => Some(moment.totals),
            Err(Error::Stopped(_)) => self.search.totals().ok(),
            Err(error) => return Err(error),
        };
        Ok(Ending { shown: moment.totals.steps(), totals })
    }
}
