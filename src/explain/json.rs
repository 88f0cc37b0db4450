//! A search as data.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::Explanation;
use crate::Result;

impl Explanation {
    /// The steps that JSON holds by default: all of them up to n = 9, or n = 6 for `loops`.
    pub const JSON_STEPS: u64 = 250_000;

    /// Writes one JSON object, with `n`, `method`, `steps`, `complete`, `left_out` and `totals`.
    ///
    /// The last two are `null` for a search that was cut short and is too long to count.
    pub fn write_json(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write!(out, r#"{{"n":{},"method":"{}","steps":["#, self.n, self.method)?;
        let mut separator = "\n";
        let ending = self.play(Self::JSON_STEPS, |step| {
            out.write_all(separator.as_bytes())?;
            separator = ",\n";
            Ok(serde_json::to_writer(&mut out, &step).map_err(io::Error::from)?)
        })?;
        let complete = ending.left_out() == Some(0);
        let (left_out, totals) = (json!(ending.left_out()), json!(ending.totals));
        writeln!(out)?;
        writeln!(out, r#"],"complete":{complete},"left_out":{left_out},"totals":{totals}}}"#)?;
        Ok(out.flush()?)
    }
}
