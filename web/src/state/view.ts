/** How the document is being looked at. Nothing here is a step that Undo takes back. */

import { signal } from "@preact/signals";

export const TOOLS = ["lights", "goal", "holes", "locks", "wiring", "start"] as const;
export type Tool = (typeof TOOLS)[number];
export const chosenTool = signal<Tool>("lights");

/** The state that a tap sets. Without one, a tap steps to the next state. */
export const brush = signal<number>();

/** The button whose wires are shown. */
export const lever = signal<number>();

/** The place on the board that the keyboard is at. */
export const cursor = signal(0);

/** Whether a tap in Play presses backwards. */
export const isReversing = signal(false);

/** If there is a picture: the board is drawn on it, or without it, or all of it is shown with the corners. */
export const pictureView = signal<"cells" | "hidden" | "corners">("cells");

export function resetView(): void {
  chosenTool.value = "lights";
  isReversing.value = false;
  brush.value = lever.value = undefined;
  pictureView.value = "cells";
}

const narrow = matchMedia("(max-width: 30rem), (max-height: 30rem)");
export const isNarrow = signal(narrow.matches);
narrow.addEventListener("change", () => (isNarrow.value = narrow.matches));
