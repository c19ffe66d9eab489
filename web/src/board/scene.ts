/** What a board shows, apart from how it is drawn. */

import type { Answer, Place } from "../../pkg/unlit_wasm";

/** Each has a shape of its own, so that none relies on colour. */
export const MARKS = ["witness", "wired", "press", "hold", "repair"] as const;
export type Mark = (typeof MARKS)[number];

/** The marks on a cell or a button, each with a label that may be empty. */
export type Marks = Partial<Record<Mark, string>>;

/** The state of a goal's cell that may end in any state. */
export const FREE = -1;

export interface Scene {
  lights: ArrayLike<number>;
  states: number;
  marks: Map<number, Marks>;
  showsHoles?: boolean;
}

/** A cell with more turns than this shows a count in their place. */
const MOST_TURNS = 3;

/** The marks of an answer, on the cells and on buttons that stand beside the board. */
export class Markup {
  readonly cells = new Map<number, Marks>();
  readonly buttons: Map<number, Marks>;

  constructor(areButtonsLoose: boolean) {
    this.buttons = areButtonsLoose ? new Map<number, Marks>() : this.cells;
  }

  addAnswer({ moves, ordered, obstacle }: Answer): this {
    this.addMoves(moves, ordered);
    obstacle?.witness.forEach((weight, index) => {
      if (weight > 0) this.add("witness", index + 1, weight > 1 ? String(weight) : "");
    });
    for (const [cell, turns] of turnsOf(obstacle?.repair ?? [])) this.add("repair", cell, times(turns));
    return this;
  }

  addMoves(moves: number[], ordered: boolean): this {
    for (const [move, turns] of turnsOf(moves)) {
      const label = ordered && turns.length <= MOST_TURNS ? turns.join(",") : times(turns);
      this.add(move > 0 ? "press" : "hold", Math.abs(move), label);
    }
    return this;
  }

  add(mark: Mark, target: number, label = ""): void {
    const marks = mark === "press" ? this.buttons : this.cells;
    marks.set(target, { ...marks.get(target), [mark]: label });
  }
}

/** The turns, from 1, on which each item of a list comes up. */
function turnsOf(list: number[]): Map<number, number[]> {
  const turns = new Map<number, number[]>();
  list.forEach((item, index) => turns.set(item, [...(turns.get(item) ?? []), index + 1]));
  return turns;
}

function times(turns: number[]): string {
  return turns.length > 1 ? `×${turns.length}` : "";
}

export function listed(marks: Marks | undefined): [Mark, string][] {
  return marks
    ? MARKS.flatMap((mark): [Mark, string][] => (marks[mark] === undefined ? [] : [[mark, marks[mark]]]))
    : [];
}

/** Undefined at a hole. */
export function stateAt(scene: Scene, place: Place): number | undefined {
  return scene.lights[place.cell - 1];
}

/** What is written on a cell, where being lit or dark does not say it all. */
export function numeral(state: number, states: number): string {
  return state === FREE ? "?" : states > 2 ? String(state) : "";
}

/** Amber for state 1, and a long step round the colour wheel for each state after it. */
export function hue(state: number): number {
  return (40 + (state - 1) * 148) % 360;
}

export function spokenState(state: number | undefined, states: number): string {
  if (state === undefined) return "hole";
  return state === FREE ? "any state" : states > 2 ? `state ${state}` : state ? "on" : "off";
}

export function spokenMarks(marks: Marks | undefined): string[] {
  return listed(marks).map(([mark, label]) => {
    const name = mark === "witness" ? "marked" : mark;
    if (label.startsWith("×")) return `${name} ${label.slice(1)} times`;
    return label ? `${name} ${mark === "witness" ? "with weight" : "on turn"} ${label}` : name;
  });
}
