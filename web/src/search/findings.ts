/** The page's one search, and all that it has found, so that no question is asked twice. */

import { batch, signal } from "@preact/signals";
import type { Puzzle } from "../editor/puzzle";
import type { Move, Report, Ties } from "../editor/types";
import { messageOf, sentence } from "../words";
import { Runner } from "./runner";

/** Time limits in milliseconds. */
const TIME = 30_000;
export const LONG_TIME = 300_000;
/** Answers that are not final are shown no more often than this, so that a quick search shows only its last. */
const PAUSE = 250;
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

export async function search(question: Question, milliseconds = TIME): Promise<void> {
  const { puzzle, moves } = question;
  let report = findingFor(question)?.report;
  searching.value = question;
  const showing = setInterval(() => {
    if (searching.value !== question) clearInterval(showing);
    else if (report !== findingFor(question)?.report) record({ puzzle, moves, report });
  }, PAUSE);
  try {
    const task = { kind: "solve", problem: puzzle.problem, moves, milliseconds } as const;
    const last = await runner.run(task, ({ soFar }) => (report = better(soFar, report)));
    report = better(last, report);
    record({ puzzle, moves, report });
  } catch (error) {
    record({ puzzle, moves, report, failure: sentence(messageOf(error)) });
  }
  // What was just recorded may have made the page ask something else.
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
  const holds = ({ obstacle }: Report) => (obstacle?.repair.length ? obstacle.repair.length : Infinity);
  if (report.obstacle) return holds(report) <= holds(best) ? report : best;
  const isBetter = report.cost < best.cost || (report.cost === best.cost && report.bound >= best.bound);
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
