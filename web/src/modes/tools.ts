/** What a tap on the board changes, in Solve. */

import type { Puzzle } from "../../pkg/unlit_wasm";
import { FREE } from "../board/scene";
import type { Page } from "../page";

export const TOOLS = ["lights", "goal", "holes", "wiring"] as const;
export type Tool = (typeof TOOLS)[number];

export const TIPS: Record<Tool, string> = {
  lights: "Tap or drag to paint the lights.",
  goal: "Paint the goal. A ? may end in any state.",
  holes: "Tap a cell to remove it, or a hole to fill it.",
  wiring: "Pick a button, then tap the lights it changes.",
};

/** Does to more places what the first tap did to its own. */
export type Brush = (puzzle: Puzzle, places: number[]) => Puzzle;

/** The brush that a stroke picks up at its first place. `button` is the one being wired. */
export function brushAt(page: Page, tool: Tool, first: number, button: number): Brush {
  const { layout, states, puzzle: start } = page;
  const cellAt = (place: number) => layout.places[place]?.cell ?? 0;
  const [cell, cells] = [cellAt(first), (places: number[]) => Uint32Array.from(places, cellAt)];
  switch (tool) {
    case "lights": {
      const state = ((start.lights()[cell - 1] ?? 0) + 1) % states;
      return (puzzle, places) => puzzle.paint(cells(places), state);
    }
    case "goal": {
      const state = (start.goal()[cell - 1] ?? 0) + 1;
      return (puzzle, places) => puzzle.paintGoal(cells(places), state < states ? state : FREE);
    }
    case "holes":
      return (puzzle, places) => puzzle.carve(Uint32Array.from(places), cell === 0);
    case "wiring": {
      const isConnected = !start.reach(button).includes(cell);
      return (puzzle, places) => puzzle.wire(button, cells(places), isConnected);
    }
  }
}
