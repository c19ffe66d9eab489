/** Proven cheapest solutions to Lights Out and every toggle puzzle like it. Bad input throws an `Error`. */

import "#load";
import { Job } from "#engine";
import type {
  Answer,
  Board,
  CheckOptions,
  GenerateOptions,
  Hint,
  Level,
  Move,
  Options,
  Verdict,
} from "./types.js";

export type * from "./types.js";

/** The cheapest solution of a board, or why there is none. */
export function solve(board: Board, options: Options = {}): Answer {
  return withJob(options, (job) => {
    const answer = JSON.parse(job.solve(textOf(board))) as Answer;
    const notes = job.notes();
    return notes.length > 0 ? { ...answer, notes } : answer;
  });
}

/** The best next move of a game that began with `board`, once `moves` have been played. */
export function hint(board: Board, moves: readonly Move[] = [], options: Options = {}): Hint {
  const rest = withJob(
    options,
    (job) => job.hint(textOf(board), moves.join(" ")) as Hint & { moves: string[] },
  );
  const [next] = rest.moves;
  const move = next !== undefined && /^\d/.test(next) ? Number(next) : (next as Move | undefined);
  return { status: rest.status, move, cost: rest.cost };
}

/** Judges a player's moves, or all that an answer claims. */
export function check(board: Board, answer: readonly Move[] | Answer, options: CheckOptions = {}): Verdict {
  const { optimal = false, ...rest } = options;
  const isMoves = Array.isArray(answer);
  const claim = isMoves
    ? answer.join(" ")
    : JSON.stringify(answer, (key, value: unknown) => (key === "notes" ? undefined : value));
  const { status, mistake } = withJob(
    rest,
    (job) => job.check(textOf(board), claim, isMoves, optimal) as Verdict,
  );
  return mistake === undefined ? { status } : { status, mistake };
}

/** Different solvable boards, 5x5 unless the rules say otherwise. */
export function generate(options: GenerateOptions = {}): Level[] {
  const {
    count = 1,
    seed = Math.floor(Math.random() * 2 ** 53),
    par,
    unique = false,
    symmetry,
    ...rest
  } = options;
  const pars = typeof par === "number" ? [par, par] : par;
  for (const number of [count, seed, ...(pars ?? [])])
    if (!Number.isSafeInteger(number) || number < 0)
      throw new Error(`count, seed and par are whole numbers from 0, not ${number}`);
  const levels = withJob(
    rest,
    (job) => job.generate({ count, seed, par: pars, unique, symmetry }) as Level[],
  );
  return levels.map(({ board, par }) => ({
    board: board.map((row) => row.map((state) => state ?? null)),
    par,
  }));
}

function withJob<T>({ timeLimit = 10, memoryLimit, ...options }: Options, work: (job: Job) => T): T {
  if (!(timeLimit >= 0)) throw new Error(`timeLimit is a number of seconds, not ${timeLimit}`);
  const given = Object.entries<unknown>(options).filter(([, value]) => value !== undefined);
  const settings = given.map(([key, value]) => [
    key.replace(/[A-Z]/g, "-$&").toLowerCase(),
    optionText(key, value),
  ]);
  const job = new Job(settings, timeLimit, memoryLimit);
  try {
    return work(job);
  } finally {
    job.free();
  }
}

function textOf(board: Board): string {
  return typeof board === "string"
    ? board
    : JSON.stringify(board, (_, value: unknown) => (typeof value === "boolean" ? Number(value) : value));
}

/** A value as the command's flag would give it. */
function optionText(key: string, value: unknown): string {
  if (key === "size" && typeof value === "number") return `${value}x${value}`;
  if (!Array.isArray(value)) return typeof value === "string" ? value : JSON.stringify(value);
  const rows = value as (string | unknown[])[];
  const joined = (row: string | unknown[], between: string) =>
    typeof row === "string" ? row : row.map(cellText).join(between);
  switch (key) {
    case "size":
      return value.join("x");
    case "wiring":
      return rows.map((cells) => joined(cells, ",") || "-").join(" ");
    case "graph":
      return JSON.stringify(value);
    case "shape":
    case "pattern":
    case "goal":
      // A comma after each cell keeps a lone 12 from being read as two.
      return rows.map((row) => joined(row, ",") + (typeof row === "string" ? "" : ",")).join("/");
    default:
      return value.join(",");
  }
}

function cellText(cell: unknown): string {
  return cell === null ? "~" : typeof cell === "string" ? cell : String(Number(cell));
}
