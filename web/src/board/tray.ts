import type { Puzzle } from "../../pkg/unlit_wasm";
import { element, make } from "../dom";
import { rulesOf } from "../rules";
import { markElements } from "./key";
import { type Marks, spokenMarks } from "./scene";

/** A button that changes more lights than this gives their number. */
const MOST_LISTED = 8;

/** Buttons in a row under the board: those that sit on no cell, or all of them while they are being wired. */
export class Tray {
  onChoose?: (button: number) => void;
  private readonly element = element("tray");
  private captions: string[] = [];
  private rules = "";

  hide(): void {
    this.element.hidden = true;
  }

  show(puzzle: Puzzle, count: number, marks: Map<number, Marks>, chosen?: number): void {
    if (puzzle.rules() !== this.rules) {
      this.rules = puzzle.rules();
      this.captions = captionsOf(puzzle, count);
    }
    this.element.hidden = false;
    while (this.element.children.length > count) this.element.lastElementChild?.remove();
    this.captions.forEach((caption, index) => {
      const [chip, number] = [this.element.children[index] ?? this.addChip(index + 1), index + 1];
      chip.ariaLabel = [`Button ${number}: ${caption}`, ...spokenMarks(marks.get(number))].join(", ");
      chip.ariaPressed = chosen === undefined ? null : String(number === chosen);
      chip.replaceChildren(
        make("span", "knob", String(number), ...markElements(marks.get(number))),
        " ",
        make("small", "", caption),
      );
    });
  }

  private addChip(number: number): HTMLElement {
    const chip = this.element.appendChild(make("button", "chip"));
    chip.addEventListener("click", () => this.onChoose?.(number));
    return chip;
  }
}

function captionsOf(puzzle: Puzzle, count: number): string[] {
  const { wiring } = rulesOf(puzzle);
  return Array.from({ length: count }, (_, index) => {
    const [described, cells] = [wiring?.[index], puzzle.reach(index + 1)];
    const name = Array.isArray(described) ? undefined : described?.name;
    return (
      name ?? (cells.length > MOST_LISTED || cells.length === 0 ? `${cells.length} lights` : cells.join(", "))
    );
  });
}
