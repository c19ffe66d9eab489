/** How the document is being looked at. Nothing here is a step that Undo takes back. */

import { signal } from "@preact/signals";

export const screen = signal<"start" | "puzzle" | "picture">("start");

export const MODES = ["solve", "play"] as const;
export const mode = signal<(typeof MODES)[number]>("solve");

export const TOOLS = ["lights", "goal", "holes", "locks", "wiring"] as const;
export type Tool = (typeof TOOLS)[number];
export const tool = signal<Tool>("lights");

/** The state that a tap sets. Without one, a tap steps to the next state. */
export const brush = signal<number>();

/** The button whose wires are shown. */
export const lever = signal<number>();

/** The place on the board that the keyboard is at. */
export const cursor = signal(0);

/** The step of teaching levers: 0 to count them, then each lever's number, and last the lamps. */
export const lesson = signal<number>();

/** Whether a tap in Play presses backwards. */
export const isReversing = signal(false);

/** Whether the board is drawn on the picture that it came from, if there is one. */
export const showsPhoto = signal(true);

const narrow = matchMedia("(max-width: 30rem), (max-height: 30rem)");
export const isNarrow = signal(narrow.matches);
narrow.addEventListener("change", () => (isNarrow.value = narrow.matches));
