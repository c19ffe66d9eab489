/** The page's one search, and all that it has found, so that no question is asked twice. */

import { batch, signal } from "@preact/signals";
import type { Puzzle } from "../editor/puzzle";
import type { Move, Report, Ties } from "../editor/types";
import { messageOf, sentence } from "../words";
import { Runner } from "./runner";

/**
 * Time limits in milliseconds. A worker can be ended but not asked for its best so far, so a search runs in
 * rounds, and the page speaks only of answers that a round has handed over.
 */
const ROUNDS = [250, 1_000, 4_000, 25_000];
export const LONG_ROUNDS = [60_000, 240_000];
const TIES_TIME = 1_500;

const MOST_FINDINGS = 40;

/** How to finish `puzzle` once `moves` are played. */
export interface Question {
  puzzle: Puzzle;
  moves: Move[];
}

export interface Finding extends Question {
  report?: Report;
  ties?: Ties;
  /** Why the search ended with no report. */
  failure?: string;
}

/** The latest first. */
export const findings = signal<Finding[]>([]);
export const searching = signal<Question>();

const runner = new Runner();

export function startsWith(moves: Move[], start: Move[]): boolean {
  return start.every(({ kind, target }, turn) => moves[turn]?.kind === kind && moves[turn].target === target);
}

export function isSame(a: Question, b: Question): boolean {
  return a.puzzle.link === b.puzzle.link && a.moves.length === b.moves.length && startsWith(a.moves, b.moves);
}

export function findingFor(question: Question): Finding | undefined {
  return findings.value.find((finding) => isSame(finding, question));
}

export function record(finding: Finding): void {
  findings.value = [finding, ...findings.value.filter((other) => !isSame(other, finding))].slice(
    0,
    MOST_FINDINGS,
  );
}

export async function search(question: Question, rounds = ROUNDS): Promise<void> {
  const { puzzle, moves } = question;
  const { problem } = puzzle;
  let report = findingFor(question)?.report;
  searching.value = question;
  try {
    for (const milliseconds of rounds) {
      report = better(await runner.run({ kind: "solve", problem, moves, milliseconds }), report);
      if (report.status !== "unknown" || milliseconds === rounds.at(-1)) record({ puzzle, moves, report });
      // What was just recorded may have made the page ask something else.
      if (searching.value !== question) return;
      if (report.isSettled) break;
    }
  } catch (error) {
    record({ puzzle, moves, report, failure: sentence(messageOf(error)) });
  }
  if (searching.value === question) searching.value = undefined;
  if (report?.status === "optimal" && report.moves.length > 0 && moves.length === 0) void countTies(question);
}

/** Ties are a bonus: the next search drops the count, and a failure goes unsaid. */
async function countTies(question: Question): Promise<void> {
  if (searching.value) return;
  const task = { kind: "ties", problem: question.puzzle.problem, milliseconds: TIES_TIME } as const;
  const ties = await runner.run(task).catch(() => undefined);
  const finding = findingFor(question);
  if (finding && ties) record({ ...finding, ties });
}

function better(report: Report, best: Report | undefined): Report {
  if (!best || best.status === "unknown" || report.isSettled) return report;
  if (report.obstacle && best.obstacle)
    return report.obstacle.repair.length < best.obstacle.repair.length ? report : best;
  const isBetter = report.cost < best.cost || (report.cost === best.cost && report.bound > best.bound);
  return report.status === "feasible" && isBetter ? report : best;
}

/** Ends the search because it is no longer wanted. What it has found stays. */
export function drop(): void {
  runner.drop();
  searching.value = undefined;
}

/** Ends the search at the user's wish, so that it does not start again by itself. */
export function stop(): void {
  const question = searching.value;
  batch(() => {
    if (question) record(findingFor(question) ?? question);
    drop();
  });
}
