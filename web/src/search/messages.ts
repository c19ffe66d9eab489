/** What the page and its worker say to each other. */

import type { Answer } from "../../pkg/unlit_wasm";
import type { Keys } from "../link";

export type Task = { keys: Keys; milliseconds: number } & (
  { kind: "solve"; moves: number[] } | { kind: "deal"; par: number; seed: number }
);

export interface Progress {
  cost: number | undefined;
  bound: number;
}

export type Reply =
  | ({ kind: "progress" } & Progress)
  | { kind: "answer"; answer: Answer }
  | { kind: "dealt"; keys: Keys }
  | { kind: "failure"; message: string; isFatal: boolean };
