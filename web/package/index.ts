/** Proven cheapest solutions to Lights Out and every toggle puzzle like it. Bad input throws an `Error`. */

import "#load";
import { Job } from "#engine";
import type {
  Answer,
  Board,
  CheckOptions,
  CounterAnswer,
  CounterOptions,
  GenerateOptions,
  Hint,
  Level,
  Move,
  Options,
  Verdict,
} from "./types.js";
import { plain, shown, withoutBlanks } from "./values.js";

export type {
  Answer,
  Board,
  CheckOptions,
  CounterAnswer,
  CounterOptions,
  GenerateOptions,
  Hint,
  Level,
  Move,
  Options,
  Solution,
  Unknown,
  Unsolvable,
  Verdict,
} from "./types.js";

/** The cheapest solution of a board, or why there is none. */
export function solve(board: Board, options: CounterOptions): CounterAnswer;
export function solve(board: Board, options?: Options): Answer;
export function solve(board: Board, options: Options = {}): Answer | CounterAnswer {
  return withJob(options, (job) => noted(job.solve(plain(board)) as Answer, job));
}

/** The best next move of a game that began with `board`, once `moves` have been played. */
export function hint(board: Board, moves: readonly Move[] = [], options: Options = {}): Hint {
  return withJob(options, (job) => noted(job.hint(plain(board), plain(moves)) as Hint, job));
}

/** Judges a player's moves, or all that an answer claims. */
export function check(
  board: Board,
  answer: readonly Move[] | Answer | CounterAnswer,
  options: CheckOptions | (CheckOptions & CounterOptions) = {},
): Verdict {
  const { optimal = false, ...rest } = options;
  return withJob(rest, (job) => noted(job.check(plain(board), plain(answer), optimal) as Verdict, job));
}

/** Different solvable boards, 5x5 unless the rules say otherwise. */
export function generate(options: GenerateOptions & Required<Pick<Options, "symbols">>): Level<string>[];
export function generate(options?: GenerateOptions): Level[];
export function generate(options: GenerateOptions = {}): Level<number | string>[] {
  const {
    count = 1,
    seed = Math.floor(Math.random() * 2 ** 53),
    par,
    unique = false,
    oneSolution = false,
    symmetry,
    ...rest
  } = options;
  const pars = par === undefined || typeof par === "object" ? par : [par, par];
  for (const [name, numbers] of Object.entries({ count: [count], seed: [seed], par: pars ?? [] }))
    for (const number of numbers) demandWhole(name, number);
  if (rest.on?.includes("0") || rest.off?.includes("1"))
    throw new Error('on and off are for reading; for boards in which 0 is on, give symbols: "1,0"');
  const range = pars && { start: pars[0], end: pars[1] };
  const request = { count, seed, par: range, unique, one_solution: oneSolution, symmetry, find_par: true };
  return withJob(rest, (job) => job.generate(request) as Level[]);
}

function withJob<T>({ timeLimit = 10, memoryLimit, ...options }: Options, work: (job: Job) => T): T {
  if (typeof timeLimit !== "number" || !(timeLimit >= 0))
    throw new Error(`timeLimit must be a number of seconds, not ${shown(timeLimit)}`);
  if (memoryLimit !== undefined) demandWhole("memoryLimit", memoryLimit);
  const job = new Job(Object.entries(plain(options) as object), timeLimit, memoryLimit);
  try {
    return work(job);
  } finally {
    job.end();
  }
}

/** A result as its caller gets it, with any remarks on the board and the options. */
function noted<T extends object>(result: T, job: Job): T {
  const notes = job.notes();
  return withoutBlanks({ ...result, notes: notes.length > 0 ? notes : undefined });
}

function demandWhole(name: string, value: number): void {
  if (!Number.isSafeInteger(value) || value < 0)
    throw new Error(`${name} must be a whole number from 0, not ${shown(value)}`);
}
