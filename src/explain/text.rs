//! A search told in the terminal: a sentence for each step, small boards, and the totals.

use std::io::{self, BufWriter, Write};

use super::explanation::Ending;
use super::messages::Narrator;
use super::{Explanation, Step};
use crate::{Line, Result, Square};

impl Explanation {
    /// The steps that the text tells by default: all of them up to n = 4, or n = 3 for `loops`.
    pub const TEXT_STEPS: u64 = 200;

    /// Narrates the steps with small boards, says what it left out, and ends with the totals.
    pub fn write_text(&self, out: impl Write) -> Result<()> {
        let out = BufWriter::new(out);
        let narrator = Narrator::new(self.n, self.method);
        let mut story = Story { of: self, out, narrator, queens: vec![], steps: 0, solutions: 0 };
        story.begin()?;
        let ending = self.play(Self::TEXT_STEPS, |step| Ok(story.tell(&step)?))?;
        Ok(story.end(&ending)?)
    }
}

struct Story<'a, W> {
    of: &'a Explanation,
    out: W,
    narrator: Narrator,
    queens: Vec<Square>,
    steps: u64,
    solutions: u64,
}

impl<W: Write> Story<'_, W> {
    fn begin(&mut self) -> io::Result<()> {
        let Explanation { n, method, language, .. } = self.of;
        let title = language.say("text.title", &[("n", n), ("method", method)]);
        let idea = language.say(&format!("idea.{method}"), &[]);
        writeln!(self.out, "{title}\n{idea}\n{}\n", language.say("text.legend", &[]))
    }

    fn tell(&mut self, step: &Step) -> io::Result<()> {
        self.steps += 1;
        match step {
            Step::Place(queen) => self.queens.push(*queen),
            Step::Backtrack(queen) => self.queens.truncate(queen.row as usize),
            Step::Solution { .. } => self.solutions += 1,
            Step::Try(_) | Step::Reject { .. } => {}
        }
        let sentence = self.sentence(step);
        writeln!(self.out, "{:>4}  {sentence}", self.steps)?;

        // A full board is drawn once, with its verdict.
        let full = self.queens.len() == self.of.n;
        match step {
            Step::Place(_) if !full => self.draw(),
            Step::Reject { .. } | Step::Solution { .. } if full => self.draw(),
            _ => Ok(()),
        }
    }

    fn sentence(&mut self, step: &Step) -> String {
        let (key, language) = (self.narrator.key(step), self.of.language);
        match step {
            Step::Try(square) | Step::Place(square) | Step::Backtrack(square) => {
                language.say(key, &[("square", square), ("below", &(square.row + 1))])
            }
            Step::Reject { square, attacker, .. } => {
                language.say(key, &[("square", square), ("attacker", attacker)])
            }
            Step::Solution { .. } => language.say(key, &[("number", &self.solutions)]),
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let n = self.of.n as u32;
        for row in 0..n {
            let squares = (0..n).flat_map(|col| [' ', self.symbol(Square::new(row, col))]);
            let squares: String = squares.collect();
            writeln!(self.out, "       {squares}")?;
        }
        Ok(())
    }

    fn symbol(&self, square: Square) -> char {
        let attacked = || self.queens.iter().any(|&queen| Line::between(queen, square).is_some());
        match self.queens.get(square.row as usize) {
            Some(&queen) if queen == square => 'Q',
            None if attacked() => 'x',
            _ => '.',
        }
    }

    fn end(mut self, ending: &Ending) -> io::Result<()> {
        let Explanation { n, language, .. } = self.of;
        let shown = with_commas(ending.shown);
        let verdict = match ending.left_out() {
            Some(0) => language.say("over", &[]),
            Some(rest) => {
                language.say("text.cut", &[("shown", &shown), ("rest", &with_commas(rest))])
            }
            None => language.say("text.cut.uncounted", &[("shown", &shown), ("n", n)]),
        };
        writeln!(self.out, "\n{verdict}")?;
        if let Some(totals) = ending.totals {
            writeln!(self.out, "\n{}", language.say("text.totals", &[]))?;
            let rows = [
                ("tries", totals.tries),
                ("rejections", totals.rejections),
                ("placements", totals.placements),
                ("backtracks", totals.backtracks),
                ("solutions", totals.solutions),
            ];
            let width = 2 + with_commas(totals.tries).len();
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
