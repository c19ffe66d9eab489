/** Teaching the page a puzzle of levers and lamps, one lever at a time. */

import { batch } from "@preact/signals";
import { Puzzle } from "../editor/puzzle";
import { form, open } from "./document";
import { lesson, lever, mode, tool } from "./view";

export function startLesson(): void {
  batch(() => {
    open(Puzzle.open("size=1x4&goal=on&wiring=-").edit({ levers: 4 }).puzzle);
    mode.value = "solve";
    goToStep(0);
  });
}

/** After the last lever come the lamps, and after those the answer. */
export function goToStep(step: number): void {
  const isLever = step >= 1 && step <= form.value.buttons;
  batch(() => {
    lesson.value = step > form.value.buttons + 1 ? undefined : step;
    tool.value = isLever ? "wiring" : "lights";
    lever.value = isLever ? step : undefined;
  });
}
