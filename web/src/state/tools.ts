/** What a tap on the board changes, in Solve. */

import { batch, computed } from "@preact/signals";
import { FREE } from "../board/scene";
import type { Edit } from "../editor/types";
import { keepEntering } from "./answer";
import { edit, form, lesson, puzzle, rules } from "./document";
import { pulled, recordPull } from "./lesson";
import { attempt } from "./notice";
import { brush, chosenTool, lever, type Tool, TOOLS } from "./view";

export const tools = computed(() => TOOLS.filter((name) => name !== "start" || form.value.walk !== "none"));

/** A lesson is about the lamps alone. */
export const tool = computed((): Tool =>
  !lesson.value && tools.value.includes(chosenTool.value) ? chosenTool.value : "lights",
);

/** The button whose wires are shown. Wiring always has one. */
export const chosenLever = computed(() => {
  if (lesson.value) return pulled.value;
  const button = lever.value ?? (tool.value === "wiring" ? 1 : undefined);
  return button === undefined || form.value.buttons === 0 ? undefined : Math.min(button, form.value.buttons);
});

export function pickUp(next: Tool): void {
  if (next === "wiring" && !attempt(() => rules.value.levers)) return;
  batch(() => {
    chosenTool.value = next;
    brush.value = lever.value = undefined;
  });
}

/** The number of the cell at a place, or 0 at a hole. */
export function cellAt(place: number): number {
  return rules.value.layout().places[place]?.cell ?? 0;
}

/** Goes round 0, 1 and -1. */
export function nextSign(amount: number): number {
  return amount > 0 ? -1 : Number(amount === 0);
}

/** The edit that a stroke makes at any places. Its first place decides, unless a `state` is given. */
function editFor(first: number, state: number | undefined): (places: number[]) => Edit {
  const [cell, { locked, start, ends, cellStates }] = [cellAt(first), form.value];
  const states = cellStates[cell - 1] ?? form.value.states;
  const chosen = state !== undefined && state < form.value.states ? state : undefined;
  switch (tool.value) {
    case "lights": {
      const next = chosen ?? ((puzzle.value.lights[cell - 1] ?? 0) + 1) % states;
      return (places) => ({ lights: { cells: places.map(cellAt), state: next } });
    }
    case "goal": {
      const next = chosen ?? (rules.value.goal[cell - 1] ?? 0) + 1;
      const state = next === FREE || (next === states && chosen === undefined) ? undefined : next;
      return (places) => ({ goal: { cells: places.map(cellAt), state } });
    }
    case "holes":
      return (places) => ({ carve: { places, isCell: cell === 0 } });
    case "locks":
      return (places) => ({ lock: { buttons: places.map(cellAt), isLocked: !locked.includes(cell) } });
    case "start":
      return (places) => ({ start: { buttons: places.map(cellAt), isStart: !start.includes(cell) } });
    case "wiring": {
      const button = chosenLever.value ?? 1;
      const wire = attempt(() => rules.value.levers)?.[button - 1]?.changes.find(([wired]) => wired === cell);
      const amount = ends === "wrap" ? ((wire?.[1] ?? 0) + 1) % states : nextSign(wire?.[1] ?? 0);
      return (places) => ({ wire: { button, cells: places.map(cellAt), amount } });
    }
  }
}

/** Edits one place, and returns the means to drag the same edit over more. */
export function startStroke(first: number, state = brush.value): (places: number[]) => void {
  const [editAt, stroke] = [editFor(first, state), {}];
  const drag = (places: number[]) =>
    batch(() => {
      if (!edit(editAt(places), stroke)) return;
      recordPull();
      keepEntering();
    });
  drag([first]);
  return drag;
}

/** Sets every cell of the lights, or of the goal while that is being painted. */
export function fill(state: number): void {
  const cells = Array.from(puzzle.value.lights, (_, index) => index + 1);
  edit(tool.value === "goal" ? { goal: { cells, state } } : { lights: { cells, state } });
}
