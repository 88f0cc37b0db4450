// What the WebAssembly answers. The files of ../src define it.

export type Square = { row: number; col: number };
export type Pair = [row: number, col: number];
export type Setup = { n: number; place: Pair[]; block: Pair[] };
export type Search = { method: string; setup: Setup; seed: string };
export type Words = { key: string; values: Record<string, string | number> };
export type Totals = Record<"tries" | "rejections" | "placements" | "solutions", number>;

export type Picture = {
  n: number;
  marks: [style: string, square: Square][];
  numbers: [number, Square][];
  attacks: [Square, Square][];
  row: number | null;
};

export type Dot = {
  x: number;
  depth: number;
  parent: number | null;
  queen: Square | null;
  step: number;
  age: "past" | "path" | "future";
  verdict: "" | "solution" | "dead-end";
};
export type Overview = { leaves: number; rows: number[]; nodes: Dot[] };
export type TreeWindow = { first: number; passed: number; nodes: Dot[] };

export type Table = {
  rows: { name: string; cells: [text: string, style: string][]; outcome: [string, Words] | null }[];
  note: Words;
};

export type Outline = {
  steps: number;
  totals: Totals;
  contradictory: boolean;
  overview: Overview | null;
  clashes: (number | null)[];
};

export type Frame = {
  number: number;
  step: { kind: string } | null;
  sentence: string;
  totals: Totals;
  board: Picture;
  memory: Table;
  tree: TreeWindow | null;
};

export type Figure = { caption: string; svg: string };

export type Answers = {
  outline: Outline;
  totals: Totals;
  frame: Frame;
  jump: number;
  gallery: { step: number; columns: number[] }[];
  play: { board: Picture; words: Words; kind: string; queens: number; solutions: number };
  hint: { square: Square | null; words: Words };
  make: Setup | null;
  check: {
    valid: boolean;
    verdict: string;
    reading: string;
    diagnoses: string[];
    problems: string[];
    wrong: Figure[];
    missing: Figure[];
    missing_count: number | null;
  };
};
