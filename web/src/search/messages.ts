/** What the page and its workers say to each other. */

import type { Move, Report, Rows, Ties, WorstCase } from "../editor/types";

/** Each kind of task: what it needs besides a puzzle and a time limit, and what it gives. */
export interface Tasks {
  solve: { input: { moves: Move[] }; output: Report };
  ties: { input: object; output: Ties | undefined };
  deal: { input: { par?: number; seed: number }; output: Rows };
  worstCase: { input: object; output: WorstCase };
}

export type Task<Kind extends keyof Tasks = keyof Tasks> = {
  [K in Kind]: { kind: K; problem: unknown; milliseconds: number } & Tasks[K]["input"];
}[Kind];

/** A task ends with one of these. Before that, a search sends each better answer that it finds. */
export type Reply = { output: unknown } | { failure: string; isFatal: boolean };

export interface News {
  soFar: Report;
}
