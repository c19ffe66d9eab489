/** The answer that the page shows, and the searches that it asks for. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Puzzle } from "../editor/puzzle";
import { isSure } from "../picture/picture";
import {
  drop,
  type Finding,
  findingFor,
  isSame,
  type Question,
  record,
  search,
  searching,
} from "../search/findings";
import { isDealing } from "./dealer";
import { lesson, picture, puzzle, screen } from "./document";
import { advice, moves, wantsAdvice } from "./game";

/** For this many milliseconds the last answer stays on a changed board, so that the marks do not flicker. */
const BLINK = 150;
/**
 * A board that was painted less than this many milliseconds ago is taken to be unfinished. Its owner looks at the
 * game between taps.
 */
const PAUSE = 8_000;

/** A puzzle that is half taught, or that may be misread from its picture, is not the user's yet. */
export const isPosed = computed(
  () =>
    screen.value === "play" ||
    (screen.value === "solve" && !lesson.value && (!picture.value || isSure(picture.value))),
);

/** What is known about the puzzle as it was set. */
export const finding = computed(() => findingFor({ puzzle: puzzle.value, moves: [] }));

const lingering = signal<Finding>();
export const shownFinding = computed(
  () => finding.value ?? (lingering.value?.puzzle.rules === puzzle.value.rules ? lingering.value : undefined),
);

/** The board that is being entered. Half a board is often unsolvable, and that is no news. */
const unfinished = signal<Puzzle>();
export const isEntering = computed(() => unfinished.value === puzzle.value);
let pause: number | undefined;

export function keepEntering(): void {
  unfinished.value = puzzle.value;
  clearTimeout(pause);
  pause = window.setTimeout(finishEntering, PAUSE);
}

export function finishEntering(): void {
  unfinished.value = undefined;
}

/** The board for which the user asked why it has no solution. */
export const explained = signal<Puzzle>();

/** The board that a repair made, and the cells that it changed. */
export const repaired = signal<{ puzzle: Puzzle; cells: number[] }>();

/** Puts the next of the cheapest solutions in place of the one that is shown. */
export function showNextTie(): void {
  const known = finding.value;
  if (!known?.report || !known.ties) return;
  const [shown, { solutions }] = [JSON.stringify(known.report.moves), known.ties];
  const index = solutions.findIndex((solution) => JSON.stringify(solution) === shown);
  record({ ...known, report: { ...known.report, moves: solutions[(index + 1) % solutions.length] ?? [] } });
}

const question = computed((): Question | undefined => {
  if (!isPosed.value || isDealing.value) return undefined;
  if (!wantsAdvice.value) return { puzzle: puzzle.value, moves: [] };
  return advice.value ? undefined : { puzzle: puzzle.value, moves: moves.value };
});

/** Keeps the search on the question that the page is asking. */
export function answerQuestions(): void {
  effect(() => {
    const asked = question.value;
    untracked(() => {
      if (asked && searching.value && isSame(asked, searching.value)) return;
      if (asked && !findingFor(asked)) void search(asked);
      else if (searching.value) drop();
    });
  });
  effect(() => {
    if (finding.value) lingering.value = finding.value;
    const timer = finding.value ? undefined : setTimeout(() => (lingering.value = undefined), BLINK);
    return () => clearTimeout(timer);
  });
}
