//! What to explain, and how much of it.

use super::{Language, Method, OnStep, Totals, step::check_size};
use crate::{Error, Result, Stop};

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
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    pub(super) n: usize,
    pub(super) method: Method,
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
    /// Explains [`scan`](super::scan) in English, on a board of up to [`MAX_N`](super::MAX_N) rows.
    pub fn new(n: usize) -> Result<Explanation> {
        check_size(n)?;
        Ok(Explanation { n, method: Method::default(), language: Language::default(), limit: None })
    }

    /// Explains this method. The page opens on it.
    pub fn with_method(self, method: Method) -> Explanation {
        Explanation { method, ..self }
    }

    /// Speaks this language. The page opens in it.
    pub fn with_language(self, language: Language) -> Explanation {
        Explanation { language, ..self }
    }

    /// Writes at most this many steps, in place of [`TEXT_STEPS`](Self::TEXT_STEPS) or
    /// [`JSON_STEPS`](Self::JSON_STEPS). The page always holds whole searches.
    pub fn with_limit(self, steps: u64) -> Explanation {
        Explanation { limit: Some(steps), ..self }
    }

    /// Runs the search, and stops it at the limit.
    pub(super) fn play(&self, default_limit: u64, mut show: impl OnStep) -> Result<Ending> {
        let limit = self.limit.unwrap_or(default_limit);
        let mut shown = Totals::default();
        let search = self.method.run(self.n, |step| {
            if shown.steps() == limit {
                return Err(Error::Stopped(Stop::Cancelled));
            }
            shown.add(&step);
            show(step)
        });
        let totals = match search {
            Ok(_) => Some(shown),
            Err(Error::Stopped(_)) => Totals::of(self.method, self.n).ok(),
            Err(error) => return Err(error),
        };
        Ok(Ending { shown: shown.steps(), totals })
    }
}
