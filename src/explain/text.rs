//! A search told in the terminal: a sentence for each step, small boards, and the totals.

use std::io::{self, BufWriter, Write};

use super::{Explanation, Language, Method, Moment, State, Step};
use super::{explanation::Ending, search::Search};
use crate::{Result, Square};

impl Explanation {
    /// The steps that the text tells by default: all of them up to n = 4, or n = 3 for `loops`.
    pub const TEXT_STEPS: u64 = 200;

    /// Narrates the steps with small boards, says what it left out, and ends with the totals.
    pub fn write_text(&self, out: impl Write) -> Result<()> {
        let out = BufWriter::new(out);
        let mut story = Story { search: &self.search, language: self.language, out };
        story.begin()?;
        let ending = self.play(Self::TEXT_STEPS, |moment| Ok(story.tell(moment)?))?;
        Ok(story.end(&ending)?)
    }
}

struct Story<'a, W> {
    search: &'a Search,
    language: Language,
    out: W,
}

impl<W: Write> Story<'_, W> {
    fn say(&mut self, key: &str) -> io::Result<()> {
        let Search { method, puzzle, seed, .. } = self.search;
        let text =
            self.language.say(key, &[("n", &puzzle.n()), ("method", method), ("seed", seed)]);
        writeln!(self.out, "{text}")
    }

    fn begin(&mut self) -> io::Result<()> {
        let Search { method, puzzle, start, .. } = self.search;
        self.say("text.title")?;
        self.say(&format!("idea.{method}"))?;
        self.say(if *method == Method::Repair { "text.legend.repair" } else { "text.legend" })?;
        if method.looks_ahead() {
            self.say("text.legend.ahead")?;
        }
        if !puzzle.is_empty() {
            self.say("text.puzzle")?;
            self.draw(start)?;
        }
        writeln!(self.out)
    }

    fn tell(&mut self, moment: &Moment) -> io::Result<()> {
        writeln!(self.out, "{:>4}  {}", moment.totals.steps(), moment.sentence(self.language))?;
        let full = moment.state.is_full();
        let is_drawn = match moment.step {
            // Backtracking draws a full board once, with its verdict.
            Some(Step::Place(_)) => full == (moment.method == Method::Repair),
            Some(Step::Reject { .. }) => full,
            Some(Step::Lift { .. } | Step::Solution { .. }) => true,
            _ => false,
        };
        if is_drawn { self.draw(&moment.state) } else { Ok(()) }
    }

    fn draw(&mut self, state: &State) -> io::Result<()> {
        let n = state.n() as u32;
        for row in 0..n {
            let is_free = state.free_rows().any(|free| free == row);
            write!(self.out, "       ")?;
            for col in 0..n {
                let symbol = self.symbol(state, Square::new(row, col), is_free);
                write!(self.out, " {symbol}")?;
            }
            if is_free && self.search.method.looks_ahead() {
                write!(self.out, "   {:?}", Vec::from_iter(state.remaining(row)))?;
            }
            writeln!(self.out)?;
        }
        Ok(())
    }

    fn symbol(&self, state: &State, square: Square, in_free_row: bool) -> char {
        if state.has_queen(square) {
            'Q'
        } else if state.is_blocked(square) {
            '#'
        } else if self.search.method == Method::Repair {
            char::from_digit(state.clashes(square), 10).unwrap_or('+')
        } else if in_free_row && state.clashes(square) > 0 {
            'x'
        } else {
            '.'
        }
    }

    fn end(mut self, ending: &Ending) -> io::Result<()> {
        let Story { search, language, .. } = self;
        let shown = with_commas(ending.shown);
        let verdict = match ending.left_out() {
            _ if search.puzzle.contradiction().is_some() => language.say("contradiction", &[]),
            Some(0) if search.method == Method::Repair => language.say("over.repair", &[]),
            Some(0) => language.say("over", &[]),
            Some(rest) => {
                language.say("text.cut", &[("shown", &shown), ("rest", &with_commas(rest))])
            }
            None => {
                language.say("text.cut.uncounted", &[("shown", &shown), ("n", &search.puzzle.n())])
            }
        };
        writeln!(self.out, "\n{verdict}")?;
        if let Some(totals) = ending.totals {
            writeln!(self.out)?;
            self.say("text.totals")?;
            let rows = [
                ("tries", totals.tries),
                ("rejections", totals.rejections),
                ("placements", totals.placements),
                ("backtracks", totals.backtracks),
                ("solutions", totals.solutions),
            ];
            let width = 2 + with_commas(totals.tries.max(totals.placements)).len();
            for (key, count) in rows {
                writeln!(self.out, "{:>width$}  {}", with_commas(count), language.say(key, &[]))?;
            }
        }
        self.out.flush()
    }
}

/// 15720 as `15,720`.
fn with_commas(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}
