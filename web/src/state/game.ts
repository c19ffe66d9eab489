/** Moves: the player's own in Play, or those of the answer while it is being shown. */

import { batch, computed, signal } from "@preact/signals";
import type { Move, Report } from "../editor/types";
import { findings, startsWith } from "../search/findings";
import { deal } from "./dealer";
import { commit, document, leaveAnswer, puzzle, resumeGame, screen, timeline, undo } from "./document";
import { attempt } from "./notice";

export const isShowingAnswer = computed(() => document.value.shown !== undefined);

/** Whether a tap is a move, and not an edit. */
export const isMoving = computed(() => isShowingAnswer.value || screen.value === "play");

export const moves = computed(() => document.value.shown ?? document.value.moves);
export const position = computed(() => puzzle.value.after(moves.value));

/** The moves after which a hint was asked for. */
const hinted = signal<Move[]>();

export const wantsAdvice = computed(
  () => isShowingAnswer.value || (screen.value === "play" && hinted.value === moves.value),
);

export interface Advice {
  status: Report["status"];
  /** All that is left to play, and how many of those moves repeat the first. */
  rest: Move[];
  repeats: number;
}

/** The way on from here. While the moves keep to a solution that is known, it needs no search. */
export const advice = computed((): Advice | undefined => {
  if (!wantsAdvice.value) return undefined;
  for (const { puzzle: asked, moves: start, report } of findings.value) {
    if (!report || asked.link !== puzzle.value.link || !startsWith(moves.value, start)) continue;
    const rest = puzzle.value.remaining(report.moves, moves.value.slice(start.length));
    if (!rest) continue;
    const other = rest.findIndex(({ kind, target }) => kind !== rest[0]?.kind || target !== rest[0].target);
    return { status: report.status, rest, repeats: other < 0 ? rest.length : other };
  }
  return undefined;
});

export function play(...made: Move[]): void {
  const next = [...moves.value, ...made];
  if (position.value.isWon || !attempt(() => puzzle.value.after(next))) return;
  commit({ ...document.value, [isShowingAnswer.value ? "shown" : "moves"]: next });
}

export function askForHint(): void {
  hinted.value = moves.value;
}

export function restart(): void {
  commit({ ...document.value, [isShowingAnswer.value ? "shown" : "moves"]: [] });
}

/** In Play the answer goes on from the game as it stands, unless that is over. */
export function showAnswer(): void {
  const isUnderWay = screen.value === "play" && !position.value.isWon;
  commit({ ...document.value, shown: isUnderWay ? document.value.moves : [] });
}

export function switchMode(to: "solve" | "play"): void {
  // A board that is dealt on arrival is part of this step.
  const arrival = {};
  batch(() => {
    leaveAnswer();
    const next = { ...document.value, screen: to, lesson: undefined };
    // A look at the other screen leaves no steps between the moves of a game.
    if (JSON.stringify(next) === JSON.stringify(timeline.value.past.at(-1))) undo();
    else commit(next, arrival);
    resumeGame();
  });
  if (to === "play" && moves.value.length === 0 && position.value.isWon) void deal(arrival);
}
