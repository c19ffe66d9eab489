/** The one document that holds all that the user made, and its history. Every step passes through `commit`. */

import { batch, computed, signal } from "@preact/signals";
import { Puzzle } from "../editor/puzzle";
import type { Edit, Keys, Move } from "../editor/types";
import { afterEdit, type Picture } from "../picture/picture";
import { listed } from "../words";
import { advanced, type History, redone, started, undone } from "./history";
import { attempt, notice, tell } from "./notice";
import { savedGame } from "./storage";
import { resetView } from "./view";

/** It is stored as JSON, so a later release must still take each key. */
export interface Document {
  readonly screen: "start" | "solve" | "play";
  readonly puzzle: Puzzle;
  /** The game in Play, and the par that the player asked for. */
  readonly moves: Move[];
  readonly par?: number;
  /** While the answer is being shown, its moves so far. They are no part of the game. */
  readonly shown?: Move[];
  /** The user's own rules, where a paste has put others in their place. The next paste starts from them. */
  readonly own?: Puzzle;
  readonly pasted?: Pasted;
  readonly picture?: Picture;
  readonly lesson?: Lesson;
}

/** A paste of several boards. */
export interface Pasted {
  /** All that it takes to read it again. */
  readonly source: { base: Puzzle; text: string; given: Keys };
  readonly index: number;
  /** The boards that were open before, as they were left. */
  readonly left: Partial<Record<number, Puzzle>>;
}

export interface Lesson {
  readonly step: number;
  /** The lamps as they were when the step began. */
  readonly before: number[];
  readonly isBackwards: boolean;
}

/** A drag, or the typing of a number. All of its changes make one step. */
export type Gesture = object;

const BLANK = started<Document>({ screen: "start", puzzle: Puzzle.open(""), moves: [] });

export const timeline = signal(BLANK);

export const document = computed(() => timeline.value.present);
export const screen = computed(() => document.value.screen);
export const puzzle = computed(() => document.value.puzzle);
export const picture = computed(() => document.value.picture);
export const lesson = computed(() => document.value.lesson);
export const rules = computed(() => puzzle.value.rules);
export const form = computed(() => rules.value.form);

/** How many steps have been made, and the gesture that made the present one. */
export const steps = signal(0);
export const gesture = signal<Gesture>();

export function commit(next: Document, by?: Gesture): void {
  batch(() => {
    if (timeline.value === BLANK || (by !== undefined && by === gesture.value)) amend(next);
    else {
      timeline.value = advanced(timeline.value, next);
      steps.value++;
    }
    gesture.value = by;
    notice.value = undefined;
  });
}

/** Completes the present step. */
export function amend(next: Document): void {
  timeline.value = { ...timeline.value, present: next };
}

export const canUndo = computed(() => timeline.value.past.length > 0);
export const canRedo = computed(() => timeline.value.future.length > 0);

function travel(to: History<Document> | undefined): void {
  if (!to) return;
  batch(() => {
    timeline.value = to;
    gesture.value = undefined;
    notice.value = undefined;
  });
}

/** Undoes steps, up to the latest document that is wanted. */
export const rewind = (isWanted: (earlier: Document) => boolean): void =>
  travel(undone(timeline.value, isWanted));
export const undo = (): void => rewind(() => true);
export const redo = (): void => travel(redone(timeline.value));

/** Stops showing the answer, and forgets its steps, so that Undo goes on with the user's own. */
export function leaveAnswer(): void {
  const { past, present } = timeline.value;
  if (!present.shown) return;
  const index = past.findLastIndex((step) => !step.shown);
  travel({ past: past.slice(0, Math.max(index, 0)), present: { ...present, shown: undefined }, future: [] });
}

/** Edits the puzzle, and says what that lost. It returns whether the edit was allowed. */
export function edit(change: Edit, by?: Gesture): boolean {
  const before = puzzle.value;
  const edited = attempt(() => before.edit(change));
  if (!edited) return false;
  batch(() => {
    if (edited.puzzle.link !== before.link) {
      leaveAnswer();
      const { par, own, picture, lesson, ...rest } = document.value;
      const next = {
        ...rest,
        puzzle: edited.puzzle,
        moves: [],
        par: edited.puzzle.rules === before.rules ? par : undefined,
        lesson: "game" in change ? undefined : lesson,
        own: own && ownAfter(change, own),
        picture: picture && afterEdit(picture, change, before, edited.puzzle),
      };
      commit(next, by);
    }
    tellLosses(edited.losses);
  });
  return true;
}

/** A rule that suits any board is the user's own, even if it is set on one that a paste brought. */
function ownAfter(change: Edit, own: Puzzle): Puzzle | undefined {
  if ("game" in change) return undefined;
  try {
    return ["option", "states", "labels", "stencil"].some((kind) => kind in change)
      ? own.edit(change).puzzle
      : own;
  } catch {
    return own;
  }
}

export function dropped(losses: string[]): string {
  return losses.length > 0 ? `That dropped ${listed(losses)}.` : "";
}

export function tellLosses(losses: string[]): void {
  if (losses.length > 0) tell(dropped(losses), { label: "Undo", run: undo });
}

/** Shows another puzzle. Unless it comes with moves, it has the game that was left on it. */
export function open(next: Partial<Document> & { puzzle: Puzzle }, by?: Gesture): void {
  batch(() => {
    leaveAnswer();
    commit({ screen: screen.value === "play" ? "play" : "solve", ...next, moves: next.moves ?? [] }, by);
    if (!next.moves) resumeGame();
    resetView();
  });
}

/** Plays the moves of the puzzle's saved game, each as a step. */
export function resumeGame(): void {
  const { moves, par } = document.value;
  const saved = screen.value === "play" && moves.length === 0 ? savedGame(puzzle.value) : undefined;
  if (!saved) return;
  amend({ ...document.value, par: par ?? saved.par });
  saved.moves.forEach((_, turn) => commit({ ...document.value, moves: saved.moves.slice(0, turn + 1) }));
}

export function goToStart(): void {
  batch(() => {
    leaveAnswer();
    if (screen.value !== "start" || timeline.value === BLANK)
      commit({ screen: "start", puzzle: puzzle.value, moves: [] });
  });
}
