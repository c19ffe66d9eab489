/** Proven cheapest solutions to Lights Out and every toggle puzzle like it. Bad input throws an `Error`. */

import "#load";
import { Job } from "#engine";
import { boardText, movesText, optionText, shown } from "./text.js";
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
  return withJob(options, (job) => noted(JSON.parse(job.solve(boardText(board))) as Answer, job));
}

/** The best next move of a game that began with `board`, once `moves` have been played. */
export function hint(board: Board, moves: readonly Move[] = [], options: Options = {}): Hint {
  return withJob(options, (job) => {
    const { status, next, cost } = job.hint(boardText(board), movesText(moves)) as Hint & { next?: string };
    const move = next !== undefined && /^\d/.test(next) ? Number(next) : (next as Move | undefined);
    return noted({ status, move, cost }, job);
  });
}

/** Judges a player's moves, or all that an answer claims. */
export function check(
  board: Board,
  answer: readonly Move[] | Answer | CounterAnswer,
  options: CheckOptions | (CheckOptions & CounterOptions) = {},
): Verdict {
  const { optimal = false, ...rest } = options;
  const isMoves = Array.isArray(answer);
  const claim = isMoves ? movesText(answer) : JSON.stringify({ ...(answer as Answer), notes: undefined });
  return withJob(rest, (job) => noted(job.check(boardText(board), claim, isMoves, optimal) as Verdict, job));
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
  const wish = { count, seed, par: pars, unique, oneSolution, symmetry };
  return withJob(rest, (job) => {
    const symbols = job.symbols();
    const cell = (state: number | null | undefined): number | string | null =>
      typeof state === "number" ? (symbols?.[state] ?? state) : null;
    return (job.generate(wish) as Level[]).map(({ board, par }) =>
      withoutBlanks({ board: board.map((row) => row.map(cell)), par }),
    );
  });
}

function withJob<T>({ timeLimit = 10, memoryLimit, ...options }: Options, work: (job: Job) => T): T {
  if (typeof timeLimit !== "number" || !(timeLimit >= 0))
    throw new Error(`timeLimit must be a number of seconds, not ${shown(timeLimit)}`);
  if (memoryLimit !== undefined) demandWhole("memoryLimit", memoryLimit);
  const settings = Object.entries<unknown>(withoutBlanks(options)).map(([key, value]) => [
    key,
    optionText(key, value),
  ]);
  const job = new Job(settings, timeLimit, memoryLimit);
  try {
    return work(job);
  } finally {
    job.free();
  }
}

/** A result as its caller gets it, with any remarks on how the board and the options were read. */
function noted<T extends object>(result: T, job: Job): T {
  const notes = job.notes();
  return withoutBlanks({ ...result, notes: notes.length > 0 ? notes : undefined });
}

function withoutBlanks<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

function demandWhole(name: string, value: number): void {
  if (!Number.isSafeInteger(value) || value < 0)
    throw new Error(`${name} must be a whole number from 0, not ${shown(value)}`);
}
