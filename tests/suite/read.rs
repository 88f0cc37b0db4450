//! Tests of the readers behind `check` and `--from`.

use queens::format::read_puzzle;

#[test]
fn param_files_count_as_csplib_does() {
    let text = "letting n = 4\nletting blocks = [[1,2],\n]\ninit = [[3, 3]]\nnumdiags = 2\n\
                diags = [[1, 0], [5, 1], [3, 1]]";
    let puzzle = read_puzzle(text.as_bytes(), None).unwrap();
    let blocked: Vec<_> = puzzle.blocked().iter().map(ToString::to_string).collect();
    assert_eq!(blocked, ["0,1", "0,2", "1,3", "2,3", "3,2"]);
    assert_eq!(puzzle.placed().first().unwrap().to_string(), "3,3");
}
