//! A search as data.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::{Explanation, Method, Moment, Step, search::Search};
use crate::Result;

/// A step, with what a method that looks ahead knows after it.
#[derive(serde::Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    step: &'a Option<Step>,
    /// The columns left in each row. A row with a queen has `None`.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<Vec<Option<Vec<u32>>>>,
}

impl Entry<'_> {
    fn of(Moment { method, step, state, .. }: &Moment) -> Entry<'_> {
        let remaining = (method.looks_ahead() && matches!(step, Some(Step::Place(_)))).then(|| {
            let mut rows = vec![None; state.n()];
            for row in state.free_rows() {
                rows[row as usize] = Some(state.remaining(row).collect());
            }
            rows
        });
        Entry { step, remaining }
    }
}

impl Explanation {
    /// The steps that JSON holds by default: all of them up to n = 9, or n = 6 for `loops`.
    pub const JSON_STEPS: u64 = 250_000;

    /// Writes one JSON object, with `n`, `method`, `steps`, `complete`, `left_out` and `totals`.
    ///
    /// The last two are `null` for a search that was cut short and is too long to count. A puzzle
    /// adds `placed` and `blocked`, and `repair` adds `seed`.
    pub fn write_json(&self, out: impl Write) -> Result<()> {
        let Search { method, puzzle, seed, .. } = &self.search;
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write!(out, r#"{{"n":{},"method":"{method}","#, puzzle.n())?;
        if *method == Method::Repair {
            write!(out, r#""seed":{seed},"#)?;
        }
        if !puzzle.is_empty() {
            let (placed, blocked) = (json!(puzzle.placed()), json!(puzzle.blocked()));
            write!(out, r#""placed":{placed},"blocked":{blocked},"#)?;
        }
        write!(out, r#""steps":["#)?;
        let mut separator = "\n";
        let ending = self.play(Self::JSON_STEPS, |moment| {
            out.write_all(separator.as_bytes())?;
            separator = ",\n";
            Ok(serde_json::to_writer(&mut out, &Entry::of(moment)).map_err(io::Error::from)?)
        })?;
        let complete = ending.left_out() == Some(0);
        let (left_out, totals) = (json!(ending.left_out()), json!(ending.totals));
        writeln!(out)?;
        writeln!(out, r#"],"complete":{complete},"left_out":{left_out},"totals":{totals}}}"#)?;
        Ok(out.flush()?)
    }
}
