/** The one document that the page shows, and its history. Every change to it passes through `commit`. */

import { batch, computed, signal } from "@preact/signals";
import { type Paste, Puzzle } from "../editor/puzzle";
import type { Edit, Move } from "../editor/types";
import type { Photo } from "../picture/photo";
import { listed } from "../words";
import { advanced, redone, started, undone } from "./history";
import { attempt, notice, tell } from "./notice";
import { savedGame } from "./storage";
import { brush, isReversing, lesson, lever, mode, screen, tool } from "./view";

export interface Document {
  readonly puzzle: Puzzle;
  /** The game in Play, and the par that the player asked for. */
  readonly moves: Move[];
  readonly par?: number;
  /** While the answer is being shown, its moves so far. They are no part of the game. */
  readonly shown?: Move[];
  /** The paste that the puzzle came from, and which of its boards it is. */
  readonly source?: { paste: Paste; index: number };
  /** The rules that the user chose, where a paste has put its own in their place. The next paste starts from them. */
  readonly chosen?: Puzzle;
  readonly photo?: Photo;
}

/** A drag, or the typing of a number. All of its changes make one step. */
export type Gesture = object;

const history = signal(started<Document>({ puzzle: Puzzle.open(""), moves: [] }));
let isBlank = true;

export const document = computed(() => history.value.present);
export const puzzle = computed(() => document.value.puzzle);
export const rules = computed(() => puzzle.value.rules);
export const form = computed(() => rules.value.form);

/** The gesture that made the present step. */
export const gesture = signal<Gesture>();

export function commit(next: Document, by?: Gesture): void {
  batch(() => {
    const isAmendment = isBlank || (by !== undefined && by === gesture.value);
    history.value = isAmendment ? { ...history.value, present: next } : advanced(history.value, next);
    gesture.value = by;
    notice.value = undefined;
    isBlank = false;
  });
}

/** Whether a step to `other` would show. Solve does not show the game, so there Undo passes over its moves. */
function differs(other: Document): boolean {
  const { puzzle, moves, shown } = document.value;
  return other.puzzle !== puzzle || other.shown !== shown || (mode.value === "play" && other.moves !== moves);
}

const earlier = computed(() => undone(history.value, differs));
const later = computed(() => redone(history.value, differs));
export const canUndo = computed(() => earlier.value !== undefined);
export const canRedo = computed(() => later.value !== undefined);

function travel(to: typeof earlier.value): void {
  if (!to) return;
  batch(() => {
    history.value = to;
    gesture.value = undefined;
    notice.value = undefined;
  });
}

export const undo = (): void => travel(earlier.value);
export const redo = (): void => travel(later.value);

/** Stops showing the answer, and forgets its steps, so that Undo goes on with the user's own. */
export function leaveAnswer(): void {
  const { past, present } = history.value;
  if (!present.shown) return;
  const index = past.findLastIndex((step) => !step.shown);
  travel({ past: past.slice(0, Math.max(index, 0)), present: { ...present, shown: undefined }, future: [] });
}

/** Edits the puzzle, and says what that lost. It returns whether the engine agreed. */
export function edit(change: Edit, by?: Gesture): boolean {
  const edited = attempt(() => puzzle.value.edit(change));
  if (!edited) return false;
  batch(() => {
    if (edited.puzzle.link !== puzzle.value.link) revise(edited.puzzle, by);
    if (edited.losses.length > 0)
      tell(`That dropped ${listed(edited.losses)}.`, { label: "Undo", run: undo });
  });
  return true;
}

/** Puts a changed puzzle in place of the present one. */
export function revise(next: Puzzle, by?: Gesture): void {
  leaveAnswer();
  const { source, chosen, photo, par } = document.value;
  const [before, after] = [form.value, next.rules.form];
  const hasSameCells =
    before.rows === after.rows &&
    before.columns === after.columns &&
    next.lights.length === puzzle.value.lights.length;
  const kept = next.rules === rules.value ? { chosen, par } : {};
  commit({ puzzle: next, moves: [], source, photo: hasSameCells ? photo : undefined, ...kept }, by);
}

/** Shows another puzzle, with the game that was left on it. Each move of that game is a step again. */
export function open(next: Puzzle, origin: Partial<Document> = {}, by?: Gesture): void {
  const saved = savedGame(next.link);
  const moves = origin.moves ?? (saved && isLegal(next, saved.moves) ? saved.moves : []);
  batch(() => {
    leaveAnswer();
    commit({ puzzle: next, moves: [], par: saved?.par, ...origin }, by);
    moves.forEach((_, turn) => commit({ ...document.value, moves: moves.slice(0, turn + 1) }));
    screen.value = "puzzle";
    tool.value = "lights";
    isReversing.value = false;
    brush.value = lever.value = lesson.value = undefined;
  });
}

function isLegal(puzzle: Puzzle, moves: Move[]): boolean {
  try {
    puzzle.after(moves);
    return true;
  } catch {
    return false;
  }
}
