//! Any boards, in any form and with any decoration, read back the same; and spoilt, they never pass.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use queens::format::{Hints, read_positions};
use queens::{Board, Control, Position};

use crate::common::seeded;

/// What a form has a cell for.
#[derive(Clone, Copy, Debug)]
enum Cells {
    /// Each square, with these symbols for a queen and for an empty square.
    Squares(&'static str, &'static str),
    /// Each row's column, from this base.
    Columns(u32),
    /// Each queen's row and column, from this base.
    Pairs(u32),
    /// Each queen's file and rank.
    Chess,
    /// Each square, as its variable or the negation.
    Literals,
}

/// A form: its cells, then the text around a group of them, and the text around the groups. In each
/// text, `_` stands for the first part, `…` for the others with what is between the two before
/// each, and `@` for the number of the group.
type Form = (Cells, &'static str, &'static str);

const FORMS: &[Form] = &[
    (Cells::Squares("Q", "."), "_…", "_\n…"),
    (Cells::Squares("♛", "·"), "@ _ …", "_\n…"),
    (Cells::Squares("Q", "-"), "_ … ", "_\n…"),
    (Cells::Squares("X", "."), "_ …", "_\n…"),
    (Cells::Squares("1", "0"), "_ …", "_\n…"),
    (Cells::Squares("1", "0"), "_…", "_\n…"),
    (Cells::Squares("1", "0"), "@,_,…", "_\n…"),
    (Cells::Squares("1", "0"), "_ …", "_ …"),
    (Cells::Squares("1", "0"), "[_, …]", "[_, …]"),
    (Cells::Squares(" True", "False"), "[_ …]", "[_\n …]"),
    (Cells::Squares("Q", ""), "_,…", "_\n…"),
    (Cells::Squares("Q", ""), "_\t…", "_\n…"),
    (Cells::Squares("Q", " "), "| _ | … |", "+---+\n_\n+---+\n…\n+---+"),
    (Cells::Squares("Q", " "), "@ │_│…│", "_\n…"),
    (Cells::Squares("Q", " "), "[_][…]", "_\n…"),
    (Cells::Squares("Q", "."), "\"_…\"", "[_,…]"),
    (Cells::Squares("Q", "."), "'_…'", "[\n  _,\n  …\n]"),
    (Cells::Squares("Q", "."), "['_', '…']", "[_, …]"),
    (Cells::Squares("Q", "."), "_…", "_/…"),
    (Cells::Columns(0), "_…", "_ …"),
    (Cells::Columns(1), "_…", "_,…"),
    (Cells::Columns(1), "\"_…\"", "_;…"),
    (Cells::Columns(0), "_…", "[_, …]"),
    (Cells::Columns(1), "_…", "Qs = (_, …)."),
    (Cells::Columns(1), "_…", "_…"),
    (Cells::Pairs(0), "(_, …)", "[_, …]"),
    (Cells::Pairs(1), "_ …", "_\n…"),
    (Cells::Pairs(1), "queen(_,…)", "_ …"),
    (Cells::Pairs(0), "_: …", "{_, …}"),
    (Cells::Pairs(0), "{\"row\": _, \"col\": …}", "[_, …]"),
    (Cells::Chess, "_…", "_ …"),
    (Cells::Chess, "Q_…", "_\n…"),
    (Cells::Literals, "_ …", "[_ …]"),
];

/// What stands before each board, where `@` is its number.
const TITLES: &[&str] =
    &["", "Solution @:\n", "// try @\n", "# Board @\n\n", "--- No. @ ---\n", "第 @ 个解：\n"];
const ENDINGS: &[&str] =
    &["", "\n", "\n\nTotal: 3\n", "\n\nTime taken: 0.01 s", "\n\n3\n", "\n\nDone (2057 nodes)"];
const SLIPS: &[&str] = &["Z", "l", "?", "#REF!", "oops", "2.5"];

fn cells(kind: Cells, columns: &[u32]) -> Vec<Vec<String>> {
    let n = columns.len() as u32;
    let group = |(row, &queen): (u32, &u32)| match kind {
        Cells::Squares(full, empty) => {
            (0..n).map(|col| if col == queen { full } else { empty }.into()).collect()
        }
        Cells::Columns(base) => vec![(queen + base).to_string()],
        Cells::Pairs(base) => vec![(row + base).to_string(), (queen + base).to_string()],
        Cells::Chess => vec![char::from(b'a' + queen as u8).into(), (n - row).to_string()],
        Cells::Literals => (0..n)
            .map(|col| format!("{}{}", if col == queen { "" } else { "-" }, row * n + col + 1))
            .collect(),
    };
    (0..).zip(columns).map(group).collect()
}

fn fill(pattern: &str, number: usize, parts: &[String]) -> String {
    let pattern = pattern.replace('@', &number.to_string());
    let (before, rest) = pattern.split_once('_').unwrap();
    let (between, after) = rest.split_once('…').unwrap();
    format!("{before}{}{after}", parts.join(between))
}

fn write(
    boards: &[Vec<Vec<String>>],
    (_, group, board): Form,
    title: &str,
    ending: &str,
) -> String {
    let write_board = |(number, groups): (usize, &Vec<Vec<String>>)| {
        let groups = Vec::from_iter((1..).zip(groups).map(|(row, cells)| fill(group, row, cells)));
        title.replace('@', &number.to_string()) + &fill(board, number, &groups)
    };
    Vec::from_iter((1..).zip(boards).map(write_board)).join("\n\n") + ending
}

fn is_digits((cells, _, board): Form) -> bool {
    matches!(cells, Cells::Columns(_)) && board == "_…"
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_boards_in_any_form_are_read_back(
        boards in (4..=16u32).prop_flat_map(|n| prop::collection::vec(Just(Vec::from_iter(0..n)).prop_shuffle(), 1..4)),
        form in select(FORMS),
        (title, ending, line_end) in (select(TITLES), select(ENDINGS), select(&["\n", "\r\n", "\r"][..])),
    ) {
        prop_assume!(!is_digits(form) || boards[0].len() <= 9);
        let written = Vec::from_iter(boards.iter().map(|board| cells(form.0, board)));
        let text = write(&written, form, title, ending).replace('\n', line_end);
        let mut read = Vec::new();
        let result = read_positions(text.as_bytes(), &Hints::default(), &Control::new(), |_, position| {
            read.push(Vec::from_iter(position.queens()));
            Ok(())
        });
        prop_assert!(result.is_ok(), "{:?} in\n{}", result, text);
        let queens = |columns: &Vec<u32>| Vec::from_iter(Position::from(&Board::new(columns.clone()).unwrap()).queens());
        prop_assert_eq!(read, Vec::from_iter(boards.iter().map(queens)), "\n{}", text);
    }

    #[test]
    fn solutions_with_one_cell_spoilt_never_pass(
        (n, count) in (4..=9usize, 1..4usize),
        form in select(FORMS),
        (title, ending) in (select(TITLES), select(ENDINGS)),
        (board, row, cell, other) in any::<(Index, Index, Index, Index)>(),
        slip in prop::option::of(select(SLIPS)),
    ) {
        let solutions = queens::solutions(n).unwrap().take(count);
        let mut boards = Vec::from_iter(solutions.map(|board| cells(form.0, board.unwrap().columns())));
        prop_assert!(queens::check(write(&boards, form, title, ending)).unwrap().is_valid());

        // Without a slip, the cell takes the text of the same cell in another row.
        let groups = board.get_mut(&mut boards);
        // A string has one character for each cell, and a line `oops 1` is a title like `Board 1`.
        let is_alone = matches!(form, (Cells::Pairs(_) | Cells::Chess, _, "_\n…"));
        let slip = slip.map(|slip| if is_digits(form) || is_alone && slip == "oops" { "l" } else { slip });
        let spoilt = slip.map_or(cell.get(other.get::<Vec<String>>(groups)).clone(), String::from);
        let cell = cell.get_mut(row.get_mut::<Vec<String>>(groups));
        prop_assume!(*cell != spoilt && (slip.is_some() || !matches!(form.0, Cells::Literals)));
        *cell = spoilt;
        let text = write(&boards, form, title, ending);
        prop_assert!(!queens::check(&text).is_ok_and(|report| report.is_valid()), "\n{}", text);
    }
}
