import type { Layout, Puzzle } from "../../pkg/unlit_wasm";
import { Bitmap } from "../board/bitmap";
import { element, write } from "../dom";
import { isDrawing, type RulesFile } from "../rules";

/** The room for a drawn goal, in CSS pixels. */
const ROOM = { width: 110, height: 44, pitch: 14 };

const bitmap = new Bitmap(element("goal-picture", HTMLCanvasElement));

/** Says under the board what counts as solved, or draws it. */
export function showGoal(puzzle: Puzzle, layout: Layout, { goal = "off", states = 2 }: RulesFile): void {
  const { canvas } = bitmap;
  canvas.hidden = !isDrawing(goal);
  write(element("goal-words"), isDrawing(goal) ? "Goal" : `Goal: all ${goal === "same" ? "the same" : goal}`);
  if (!isDrawing(goal)) return;
  const pitch = Math.min(ROOM.width / layout.width, ROOM.height / layout.height, ROOM.pitch);
  canvas.style.width = `${pitch * layout.width}px`;
  canvas.ariaLabel = layout.places.length > 100 ? "as drawn" : goal;
  bitmap.show(layout, { lights: puzzle.goal(), states, marks: new Map() }, 2 * pitch);
}
