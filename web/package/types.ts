import type { AnswerRecord, HintRecord, LevelRecord, PackLevelRecord, VerdictRecord } from "./records.js";

/** Rows of states or `symbols` with `null` for a hole, rows of text, or any text that the command reads. */
export type Board = string | readonly string[] | readonly (readonly (number | boolean | string | null)[])[];

/** A board with its rules, which need no `version`. Options replace parts of them. */
export interface Puzzle {
  board: Board;
  rules?: object;
}

/** A level with its board, name, par and whole rules. */
export type PackLevel = PackLevelRecord;

/** `7` presses button 7, `"h7"` holds cell 7, and `"r7"` presses button 7 backwards. All count from 1. */
export type Move = number | `h${number}` | `r${number}`;

/** The command's options, in camel case. Each replaces that part of `game` or `rules`. */
export interface Options {
  /** A named game, such as `"classic"`. */
  game?: string;
  /** A rules file, or its text. */
  rules?: object | string;
  /** `[rows, columns]`, `"5x5"`, or the side of a square. */
  size?: readonly [rows: number, columns: number] | string | number;
  /** Any board of the shape that all must have. */
  shape?: Board;
  /** `"plus"`, `"cross"`, `"king"`, `"knight"`, `"row-column"`, `"lines"`, `"hex"`, or a drawing of amounts. */
  pattern?: Board;
  /** Which opposite edges meet. */
  wrap?: "none" | "horizontal" | "vertical" | "both";
  /** How many states a cell goes through, from 2 (the default) to a billion, or a number for each cell. */
  states?: number | string | readonly number[] | readonly (readonly (number | null)[])[];
  /** Past its first or last state, a cell comes round (the default), forbids the move, or stays at its end. */
  ends?: "wrap" | "stop" | "clamp";
  /** A press takes its amounts off. */
  down?: boolean;
  /** Each press is on another cell that this pattern reaches from the press before. `"graph"` is along the edges. */
  walk?: Board;
  /** The buttons on which a walk may begin. By default, any. */
  start?: readonly number[] | string;
  /** `"off"`, `"on"`, `"same"`, `"fewest"`, one state for every cell, or a drawing in which `?` is any state. */
  goal?: Board | number | readonly (readonly (number | "?" | null)[])[];
  /** The cost of a button that has none of its own: 1 by default. */
  pressCost?: number;
  /** Allows holds, which change one cell alone, at this cost. `"none"` takes away those of a game. */
  holdCost?: number | "none";
  /** Which buttons may be pressed next: any, lit ones, or lit and dark ones by turns. */
  order?: "any" | "lit-only" | "alternate";
  /** The cells that each button changes. */
  wiring?: readonly (readonly number[])[] | string;
  /** A row for each button, with what it adds to each cell. */
  matrix?: readonly (readonly number[])[] | string;
  /** The wiring lists the buttons that reach each cell, or the matrix has a row for each cell. */
  byCell?: boolean;
  /** Whether the numbers in the wiring count from 0 or from 1, the default. */
  cellsFrom?: 0 | 1;
  /** Whether a first line `N M` in the text of a graph counts its vertices and edges. */
  graphHeader?: "yes" | "no";
  /** Pairs of cells. A press changes its own cell, and those that are paired with it. */
  graph?: readonly (readonly [number, number])[] | string;
  /** Where wired buttons are. By default they are on the cells if there is one for each cell. */
  buttons?: "on-cells" | "apart";
  /** The buttons that cannot be pressed, or a drawing of them. */
  locked?: readonly number[] | string;
  /** Locks the buttons whose pattern would overhang the board. */
  fit?: boolean;
  /** A press leaves its own cell alone. */
  noSelf?: boolean;
  /** A button can also be pressed backwards, at the same cost. */
  bothWays?: boolean;
  /** Symbols that mean on, beside the usual ones. */
  on?: string;
  /** Symbols that mean off. */
  off?: string;
  /** The names of the states, in the order that presses go through them. */
  symbols?: readonly string[] | string;
  /** The format of text, if it is not to be recognised from its content. */
  from?: "ecu" | "topcoder" | "grid" | "json" | "pbm" | "flip" | "aoc";
  /** Seconds for each board: 10 by default, and no limit for `Infinity`. */
  timeLimit?: number;
  /** Bytes for a search: 1 GiB by default. */
  memoryLimit?: number;
}

/** Cells count up and never wrap, from the board to a `goal` of numbers. Advent of Code input brings its own goal. */
export interface CounterOptions extends Options {
  counters: true;
}

export interface CheckOptions extends Options {
  /** Whether a solution must cost par. */
  optimal?: boolean;
}

export interface GenerateOptions extends Options {
  /** How many different boards to make: 1 by default. */
  count?: number;
  /** A seed gives the same boards as in the command, in every release. By default it is random. */
  seed?: number;
  /** One par, or the least and the most. */
  par?: number | readonly [least: number, most: number];
  /** How many boards to make at each par, in place of `count`. */
  perPar?: number;
  /** Whether the boards must have no solution. */
  unsolvable?: boolean;
  /** Whether no board may be another turned or flipped. */
  unique?: boolean;
  /** Whether each board must have exactly one cheapest solution. */
  oneSolution?: boolean;
  /** The left is the mirror image of the right, or a half turn changes nothing. */
  symmetry?: "mirror" | "rotate";
}

/** The command's JSON. */
export type Answer = Solution | Unsolvable | Unknown;

interface Noted {
  /** There if an option had no effect, or a part of the text was passed over. */
  notes?: string[];
}

/** An answer with this status, which is sure to have these keys. */
type Having<Status, Key extends keyof AnswerRecord> = AnswerRecord &
  Required<Pick<AnswerRecord, Key>> & { status: Status } & Noted;

/**
 * `optimal` means proven cheapest. A `feasible` one may be beaten, down to `lower_bound`. Where order matters, play
 * its `moves`.
 */
export type Solution = Having<"optimal" | "feasible", "cost" | "lower_bound" | "presses" | "holds">;

/** With end stops, a walk, or cells that differ in their states, no `repair` may be known. */
export type Unsolvable = Having<"unsolvable", never>;

/** A limit came before any solution. */
export type Unknown = Having<"unknown", "limit">;

/** Where a button may be pressed more than 255 times, `counts` says how often each is. */
export type CounterAnswer =
  Having<"optimal" | "feasible", "cost" | "lower_bound" | "counts"> | Having<"unsolvable", never> | Unknown;

export type Verdict = VerdictRecord & Noted;

export type Hint = HintRecord & Noted;

/** Its cells are states, or under `symbols`, their names. */
export type Level<Cell = number> = Omit<LevelRecord, "board"> & { board: (Cell | null)[][] };
