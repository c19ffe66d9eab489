/** The values that cross from the library's `editor` module, which documents them. Numbers count from 1. */

export interface Move {
  kind: "press" | "hold" | "reverse";
  target: number;
}

/** Lengths are in distances between neighbouring cells. */
export interface Layout {
  tile: "square" | "hexagon" | "disc";
  width: number;
  height: number;
  /** In reading order, holes included. */
  places: Place[];
  faces: { name: string; x: number; y: number }[];
  /** Whether its hexagons stand in columns, as a picture may show them. */
  isTurned?: boolean;
}

/** The centre of a cell, or of a hole if `cell` is 0. On a solid, rows and columns are those of its face. */
export interface Place {
  x: number;
  y: number;
  row: number;
  column: number;
  cell: number;
  face?: string;
  /** In a picture, a cell may be smaller than the usual one. */
  size?: number;
}

/** The rules, part by part. */
export interface Form {
  game?: string;
  rows: number;
  columns: number;
  /** The most that any cell has, and those of each cell if they differ. */
  states: number;
  cellStates: number[];
  /** The letter of each cell, if there are tiles. */
  tiles: string;
  labels: string[];
  pattern: string;
  /** What a press adds around its own cell, where a drawing can show that. */
  stencil?: number[][];
  wrap: string;
  goal: string;
  ends: string;
  walk: string;
  start: number[];
  down: boolean;
  order: string;
  pressCost: number;
  holdCost?: number;
  fit: boolean;
  noSelf: boolean;
  bothWays: boolean;
  isOrdered: boolean;
  /** Whether adding to a cell differs from taking off. */
  hasDirection: boolean;
  buttons: number;
  hasLevers: boolean;
  locked: number[];
  /** A clause for each way in which the rules differ from plain Lights Out. */
  clauses: string[];
}

/** What a button does. */
export interface Lever {
  name?: string;
  cost?: number;
  changes: [cell: number, amount: number][];
}

/** The states of a board, with a gap for each hole. */
export type Rows = (number | undefined)[][];

export type Edit =
  | { lights: { cells: number[]; state: number } }
  | { goal: { cells: number[]; state?: number } }
  | { carve: { places: number[]; isCell: boolean } }
  | { size: { rows: number; columns: number } }
  | { states: number }
  | { cellStates: number[] }
  | { labels: string[] }
  | { game: string }
  | { option: { name: string; value: string } }
  | { stencil: number[][] }
  | { wire: { button: number; cells: number[]; amount: number } }
  | { pull: { button: number; before: number[]; isBackwards: boolean } }
  | { levers: number }
  | { removeLever: number }
  | { name: { button: number; name: string } }
  | { cost: { button: number; cost?: number } }
  | { lock: { buttons: number[]; isLocked: boolean } }
  | { start: { buttons: number[]; isStart: boolean } }
  | { repair: number[] }
  | { board: { rows: Rows; states: number; isHex: boolean } };

export interface Position {
  lights: number[];
  cost: number;
  isWon: boolean;
}

export interface Report {
  status: "optimal" | "feasible" | "unsolvable" | "unknown";
  /** "6 presses", and "proven fewest". */
  headline: string;
  proof: string;
  /** Whether more time could not improve it. */
  isSettled: boolean;
  cost: number;
  bound: number;
  moves: Move[];
  obstacle?: Obstacle;
}

export interface Obstacle {
  /** The cells that may be copied wrong, and one way to mend them. Under some rules, none are known. */
  suspects: number[];
  repair: number[];
  /** A weight for each cell, or none. `reason` puts it in words. */
  witness: number[];
  reason: string;
}

/** How many cheapest solutions there are, as a decimal number, and the first few. */
export interface Ties {
  count: string;
  solutions: Move[][];
}

/** The highest par of any board lies between these. */
export interface WorstCase {
  atLeast: number;
  atMost?: number;
}

/** What a paste held. */
export interface Reading {
  /** The name of each board. A rules file has one dark board. */
  names: (string | undefined)[];
  /** Where its rules came from. */
  rules: "kept" | "plain" | "brought" | "file";
  notes: string[];
}

export type Keys = [name: string, value: string][];

/** An option that settles a refusal, and what the user then gets. */
export type Fix = [meaning: string, option: string, value: string];
