//! A method's source as the page shows it, with the lines that make each kind of step.

use std::collections::BTreeMap;

use crate::explain::Method;

/// Each kind of step, and the call that reports it.
const REPORTS: [(&str, &str); 5] = [
    ("try", "trace.try_square("),
    ("reject", "trace.reject("),
    ("place", "trace.place("),
    ("backtrack", "trace.backtrack("),
    ("solution", "trace.solution("),
];

#[derive(serde::Serialize)]
pub struct Listing {
    method: Method,
    lines: Vec<&'static str>,
    /// The first and the last line to mark, for each kind of step that the method makes.
    marks: BTreeMap<&'static str, [usize; 2]>,
}

impl Listing {
    pub fn of(method: Method) -> Listing {
        let source = method.source().lines();
        let lines: Vec<_> = source.skip_while(|line| !line.starts_with("pub fn")).collect();
        let mark = |(kind, call)| {
            let last = lines.iter().position(|line| line.contains(call))?;
            let edge = lines[..last].iter().rposition(|l| l.is_empty() || l.ends_with('{'))?;
            Some((kind, [edge + usize::from(lines[edge].is_empty()), last]))
        };
        let marks = REPORTS.into_iter().filter_map(mark).collect();
        Listing { method, lines, marks }
    }
}
