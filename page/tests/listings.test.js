// Runs each listing just as the page's Copy button gives it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { LISTINGS } from "../listings.js";
import { folder, queens, stepsOf } from "./browser.js";

/** What a judge adds to a listing, and how it runs that. It prints the boards for n, one a line. */
const JUDGES = {
  python: {
    file: "main.py",
    main: `import sys
for board in Solution().solveNQueens(int(sys.argv[1])): print(*board, sep=",")`,
    run: ["python3", "main.py"],
  },
  javascript: {
    file: "main.cjs",
    main: `for (const board of solveNQueens(Number(process.argv[2]))) console.log(board.join());`,
    run: [process.execPath, "main.cjs"],
  },
  java: {
    file: "Main.java",
    main: `class Main { public static void main(String[] args) {
      for (var board : new Solution().solveNQueens(Integer.parseInt(args[0])))
        System.out.println(String.join(",", board)); } }`,
    build: ["javac", "-Xlint:all", "-Werror", "Main.java"],
    run: ["java", "Main"],
  },
  cpp: {
    file: "main.cpp",
    main: `#include <iostream>
    int main(int, char** args) { for (auto& board : Solution().solveNQueens(stoi(args[1])))
      for (auto& row : board) cout << row << (&row == &board.back() ? "\\n" : ","); }`,
    build: ["g++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "-o", "main", "main.cpp"],
    run: ["./main"],
  },
  rust: {
    file: "main.rs",
    main: `struct Solution;
    fn main() { let n = std::env::args().nth(1).unwrap().parse().unwrap();
      for board in Solution::solve_n_queens(n) { println!("{}", board.join(",")); } }`,
    build: ["rustc", "--edition", "2021", "-D", "warnings", "main.rs"],
    run: ["./main"],
  },
};

/** Builds a program, and gives a function from n to the lines that it prints. */
function program({ file, build, run }, source) {
  const cwd = mkdtempSync(join(folder, "listing-"));
  const execute = ([name, ...args]) => execFileSync(name, args, { cwd, encoding: "utf8" });
  writeFileSync(join(cwd, file), source);
  if (build) execute(build);
  return (n) =>
    execute([...run, String(n)])
      .split("\n")
      .slice(0, -1);
}

test("three methods come in five languages, and the rest in two", () => {
  const codes = (method) => LISTINGS.filter((l) => l.method === method).map((l) => l.code);
  for (const method of ["scan", "sets", "bitmask"]) assert.equal(codes(method).length, 5);
  for (const method of ["loops", "forward", "fewest", "repair"]) {
    assert.deepEqual(codes(method), ["python", "rust"]);
  }
});

for (const { method, code, text, lines } of LISTINGS) {
  test(`${method} in ${code} gives the right boards, and marks every kind of step`, () => {
    const boardsFor = program(JUDGES[code], `${text}\n${JUDGES[code].main}\n`);
    for (const n of method === "loops" ? [1, 2, 3, 4, 6] : [1, 2, 3, 4, 6, 9]) {
      const all = JSON.parse(queens(`solve ${n} --format json`)).map(String);
      const boards = boardsFor(n);
      if (method === "repair") {
        assert.equal(boards.length, Math.min(all.length, 1));
        assert.ok(boards.every((board) => all.includes(board)));
      } else if (method === "fewest") {
        assert.deepEqual(boards.sort(), all.sort());
      } else {
        assert.deepEqual(boards, all);
      }
    }
    const steps = [3, 4].flatMap((n) => stepsOf(`${n} --method ${method}`));
    const kinds = new Set(["start", ...steps.map((step) => step.kind)]);
    assert.deepEqual(new Set(lines.flatMap((line) => line.kinds)), kinds);
    assert.doesNotMatch(text, /(#|\/\/):/);
  });
}

for (const { method, code, text, lines } of LISTINGS) {
  if (code !== "python" || method === "repair") continue;
  test(`${method} in python runs its marked lines in the order of the steps`, () => {
    // A loop's line also runs when the loop ends, so tries cannot be told from it.
    const kinds = ["reject", "wipeout", "place", "backtrack", "solution"];
    const lastLine = (kind) => 1 + lines.findLastIndex((line) => line.kinds.includes(kind));
    const main = `import sys
kinds = dict(${JSON.stringify(kinds.map((kind) => [lastLine(kind), kind]))})
def trace(frame, event, _):
    is_method = frame.f_code.co_name in ("fill", "has_clash")
    if event == "line" and is_method and frame.f_lineno in kinds:
        print(kinds[frame.f_lineno])
    return trace
sys.settrace(trace)
Solution().solveNQueens(int(sys.argv[1]))`;
    const n = method === "loops" ? 4 : 7;
    const steps = stepsOf(`${n} --method ${method}`).map((step) => step.kind);
    const ran = program(JUDGES.python, `${text}\n${main}\n`)(n);
    assert.deepEqual(
      ran,
      steps.filter((kind) => kind !== "try"),
    );
  });
}
