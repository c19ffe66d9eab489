/** Proven cheapest solutions to Lights Out and every toggle puzzle like it. Bad input throws an `Error`. */

import { noted, withJob } from "./job.js";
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
  PackLevel,
  Puzzle,
  Verdict,
} from "./types.js";
import { demandWhole, plain } from "./values.js";

export { Game } from "./game.js";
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
  PackLevel,
  Puzzle,
  Solution,
  Unknown,
  Unsolvable,
  Verdict,
} from "./types.js";

/** The cheapest solution of a board, or why there is none. */
export function solve(board: Board | Puzzle, options: CounterOptions): CounterAnswer;
export function solve(board: Board | Puzzle, options?: Options): Answer;
export function solve(board: Board | Puzzle, options: Options = {}): Answer | CounterAnswer {
  return withJob(options, (job) => noted(job.solve(plain(board)) as Answer, job));
}

/** The best next move of a game that began with `board`, once `moves` have been played. */
export function hint(board: Board | Puzzle, moves: readonly Move[] = [], options: Options = {}): Hint {
  return withJob(options, (job) => noted(job.hint(plain(board), plain(moves)) as Hint, job));
}

/** Judges a player's moves, or all that an answer claims. */
export function check(
  board: Board | Puzzle,
  answer: readonly (number | string)[] | Answer | CounterAnswer,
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
    perPar,
    unsolvable = false,
    unique = false,
    oneSolution = false,
    symmetry,
    ...rest
  } = options;
  const pars = par === undefined || typeof par === "object" ? par : [par, par];
  for (const [name, numbers] of Object.entries({ count: [perPar ?? count], seed: [seed], par: pars ?? [] }))
    for (const number of numbers) demandWhole(name, number);
  const range = pars && { start: pars[0], end: pars[1] };
  const amount = { count: perPar ?? count, per_par: perPar !== undefined };
  const kind = { par: range, unsolvable, unique, one_solution: oneSolution, symmetry };
  const request = { ...amount, ...kind, seed, find_par: true };
  return withJob(rest, (job) => job.generate(request) as Level[]);
}

/** The levels of a pack, or of any text with boards in it. Each has its whole rules, so it needs no options. */
export function levels(pack: string | object, options: Options = {}): PackLevel[] {
  return withJob(options, (job) => job.levels(plain(pack)) as PackLevel[]);
}
