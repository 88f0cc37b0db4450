//! Measures the error of `queens count --approximate` after its 10 seconds on one thread.

use crate::count::published;
use crate::measure::{measure, queens};

/// OEIS A000170.
const Q27: &str = "234907967154122528";

pub fn run() {
    println!("| n | Estimate | Standard error | Errors from the count |\n|---|---|---|---|");
    for (n, count) in [(24, Some(published(24, 1))), (27, Some(Q27)), (29, None), (100, None)] {
        let job = measure(queens(&format!("count {n} --approximate --threads 1 --json")));
        let report: serde_json::Value = serde_json::from_str(&job.out).unwrap();
        let [value, error] =
            ["approximate", "standard_error"].map(|key| report[key].as_f64().unwrap());
        let deviation = count.map(|count| (value - count.parse::<f64>().unwrap()) / error);
        assert!(deviation.is_none_or(|deviation| deviation.abs() < 5.0));
        let deviation = deviation.map_or(String::new(), |deviation| format!("{deviation:+.1}"));
        println!("| {n} | {value:.4e} | {:.2}% | {deviation} |", 100.0 * error / value);
    }
}
