/**
 * Teaching the page a puzzle of levers and lamps. The user keeps the lamps as the game shows them, and what changes
 * while a lever has its turn is what that lever does.
 */

import { batch, computed } from "@preact/signals";
import { Puzzle } from "../editor/puzzle";
import { amend, commit, document, form, lesson, open, puzzle, rewind } from "./document";
import { attempt } from "./notice";

/** After these come a step for each lever, and one for the goal. */
export const STEPS = { count: 0, lamps: 1 };

/** The lever whose turn it is. */
export const pulled = computed(() => {
  const button = (lesson.value?.step ?? 0) - STEPS.lamps;
  return button >= 1 && button <= form.value.buttons ? button : undefined;
});

/** Begins with these rules, and a lever for each lamp. */
export function startLesson(link: string): void {
  const unwired = Puzzle.open(`${link}&wiring=-`);
  const lesson = { step: STEPS.count, before: [], isBackwards: false };
  open({ screen: "solve", puzzle: unwired.edit({ levers: unwired.lights.length }).puzzle, lesson });
}

export function goToStep(step: number): void {
  const isOver = step > STEPS.lamps + form.value.buttons + 1;
  const next = { step, before: [...puzzle.value.lights], isBackwards: false };
  batch(() => {
    commit({ ...document.value, moves: [], lesson: isOver ? undefined : next });
    recordPull();
  });
}

export function stepBack(): void {
  const step = lesson.value?.step ?? 0;
  rewind((earlier) => (earlier.lesson?.step ?? -1) < step);
}

export function setBackwards(isBackwards: boolean): void {
  batch(() => {
    commit({ ...document.value, lesson: lesson.value && { ...lesson.value, isBackwards } });
    recordPull();
  });
}

/** Wires the lever whose turn it is to do what has happened to the lamps. */
export function recordPull(): void {
  if (!lesson.value || pulled.value === undefined) return;
  const pull = { button: pulled.value, before: lesson.value.before, isBackwards: lesson.value.isBackwards };
  const taught = attempt(() => puzzle.value.edit({ pull }));
  if (taught) amend({ ...document.value, puzzle: taught.puzzle });
}
