// What the Rust side puts into the page. See `Data` in mod.rs.

/**
 * @typedef {{row: number, col: number}} Square
 * @typedef {"loops" | "scan" | "sets" | "bitmask"} Method
 * @typedef {"try" | "reject" | "place" | "backtrack" | "solution"} Kind
 * @typedef {"column" | "diagonal" | "antidiagonal"} Line
 *
 * @typedef {Square & {kind: "try" | "place" | "backtrack"}} Move
 * @typedef {Square & {kind: "reject", attacker: Square, line: Line}} Rejection
 * @typedef {{kind: "solution", columns: number[]}} Solution
 * @typedef {(Move | Rejection | Solution) & {message: string}} Step
 *
 * @typedef {object} Run One method on one board.
 * @property {number} n
 * @property {Method} method
 * @property {Record<"tries" | "rejections" | "placements" | "solutions", number>} totals
 * @property {number} length
 * @property {number[] | null} steps Indices into `DATA.steps`, unless there are too many to play.
 *
 * @typedef {object} Listing A method's source.
 * @property {Method} method
 * @property {string[]} lines
 * @property {Partial<Record<Kind, [first: number, last: number]>>} marks
 */

/**
 * @type {{n: number, method: Method, max_steps: number, listings: Listing[], steps: Step[],
 *   runs: Run[], messages: Record<string, Record<string, string>>}}
 */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
