import type { Puzzle } from "../pkg/unlit_wasm";

/** A rules file, which leaves out what is as in the classic game. */
export interface RulesFile {
  version: number;
  size?: string;
  shape?: string;
  pattern?: string;
  wrap?: string;
  states?: number;
  goal?: string;
  "press-cost"?: number;
  "hold-cost"?: number;
  order?: string;
  wiring?: (number[] | { name?: string })[];
  graph?: [number, number][];
}

export function rulesOf(puzzle: Puzzle): RulesFile {
  return JSON.parse(puzzle.rules()) as RulesFile;
}

/** Whether a pattern or a goal is a drawing, and not a name. */
export function isDrawing(value: string): boolean {
  return !/^[a-z]/.test(value);
}
