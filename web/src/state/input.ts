/** What taps and keys do, on the board and on the levers. */

import { effect } from "@preact/signals";
import type { Gestures } from "../board/pointer";
import { FREE, lookOf, statesOf } from "../board/scene";
import type { Move } from "../editor/types";
import { edit, form, lesson, redo, undo } from "./document";
import { advice, isMoving, isShowingAnswer, play } from "./game";
import { tell } from "./notice";
import { pasting } from "./paste";
import { advisedPlace } from "./stage";
import { cellAt, startStroke, tool } from "./tools";
import { cursor, isReversing, lever } from "./view";

/** While the answer is shown, a tap on one of its cells or levers makes the move that is marked there. */
function markedMove(target: number, isLever: boolean): Move | undefined {
  const isThere = (move: Move) =>
    move.target === target && isLever === (form.value.hasLevers && move.kind !== "hold");
  const rest = isShowingAnswer.value ? (advice.value?.rest ?? []) : [];
  return (form.value.isOrdered ? rest.slice(0, 1) : rest).find(isThere);
}

function press(target: number, isLever: boolean): void {
  const marked = markedMove(target, isLever);
  const isBackwards = isReversing.value && form.value.bothWays && !isShowingAnswer.value;
  if (marked) play(marked);
  else if (form.value.hasLevers && !isLever) tell("These lights are not buttons: use the levers below them.");
  else make({ kind: isBackwards ? "reverse" : "press", target });
}

/** A stray tap must not cost the answer that is being shown. */
function make(move: Move): void {
  if (!isShowingAnswer.value) play(move);
  else tell("That move is not marked.", { label: "Make it anyway", run: () => play(move) });
}

function hold(place: number): void {
  const move = { kind: "hold", target: cellAt(place) } as const;
  if (markedMove(move.target, false)?.kind === "hold") play(move);
  else make(move);
}

export function boardGestures(): Gestures {
  if (isMoving.value) {
    const tap = (place: number): undefined => {
      press(cellAt(place), false);
    };
    return { tap, hold: form.value.holdCost === undefined ? undefined : hold };
  }
  if (tool.value === "locks" && form.value.hasLevers) {
    const tap = (): undefined => {
      tell("These lights are not buttons: tap a lever to lock it.");
    };
    return { tap };
  }
  return { tap: (place) => startStroke(place), drags: true };
}

export function tapLever(button: number): void {
  if (isMoving.value) press(button, true);
  else if (lesson.value) tell("Pull the lever in your game, and tap the lamps here.");
  else if (tool.value === "locks")
    edit({ lock: { buttons: [button], isLocked: !form.value.locked.includes(button) } });
  else lever.value = lever.value === button && tool.value !== "wiring" ? undefined : button;
}

/** Sets a cell to the state that shows this character, or failing that, has this number. */
export function typeState(character: string, place: number): boolean {
  if (isMoving.value || (tool.value !== "lights" && tool.value !== "goal")) return false;
  const states = statesOf(form.value);
  const texts = states.map((state) => lookOf(state, form.value).text.toLowerCase());
  const isNumbered = texts.some((text) => /\d/.test(text));
  const state = [...states, ...(tool.value === "goal" ? [FREE] : [])].find((state) =>
    state === FREE
      ? character === "?"
      : texts[state] === character.toLowerCase() || (!isNumbered && String(state) === character),
  );
  if (state !== undefined) startStroke(place, state);
  return state !== undefined;
}

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text")
  );
}

/** These keys work wherever the focus is. What is typed in a field of the form is a step like any other. */
function onKey(event: KeyboardEvent): void {
  if (pasting.value || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (
    isMoving.value &&
    !event.repeat &&
    !isTyping(event.target) &&
    !(event.target instanceof HTMLSelectElement)
  ) {
    if (key === "h" && form.value.holdCost !== undefined) hold(cursor.value);
    if (key === "r" && form.value.bothWays) isReversing.value = !isReversing.value;
  }
}

export function listenToKeys(): void {
  addEventListener("keydown", onKey);
  effect(() => {
    if (advisedPlace.value !== undefined) cursor.value = advisedPlace.value;
  });
}
