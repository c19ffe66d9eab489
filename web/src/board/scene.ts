/** What a board shows, apart from how it is drawn. */

import type { Form, Move, Place } from "../editor/types";
import { stateName } from "../words";

/** Each has a shape of its own, so that none relies on colour. */
const MARKS = [
  "locked",
  "witness",
  "suspect",
  "wired",
  "later",
  "press",
  "reverse",
  "hold",
  "repair",
] as const;
export type Mark = (typeof MARKS)[number];

/** The marks on a cell or a button, each with a label that may be empty. */
export type Marks = Partial<Record<Mark, string>>;

/** The state of a goal's cell that may end in any state. */
export const FREE = -1;

export type Palette = Pick<Form, "states" | "labels">;

export interface Scene {
  lights: ArrayLike<number>;
  palette: Palette;
  marks: Map<number, Marks>;
  showsHoles?: boolean;
}

/** A cell with more turns than this shows a count in their place. */
const MOST_TURNS = 3;

/** Gathers marks, on the cells and on buttons that stand beside the board. */
export class Markup {
  readonly cells = new Map<number, Marks>();
  readonly buttons: Map<number, Marks>;

  constructor(private readonly form: Form) {
    this.buttons = form.hasLevers ? new Map<number, Marks>() : this.cells;
    for (const button of form.locked) add(this.buttons, button, "locked");
  }

  mark(mark: Mark, cell: number, label = ""): void {
    add(this.cells, cell, mark, label);
  }

  /** Marks each move once, with its count, or with its turns if `areTurnsShown`. */
  markMoves(moves: Move[], areTurnsShown = false): void {
    for (const kind of ["press", "reverse", "hold"] as const) {
      const turnsAt = new Map<number, number[]>();
      moves.forEach((move, index) => {
        if (move.kind === kind) turnsAt.set(move.target, [...(turnsAt.get(move.target) ?? []), index + 1]);
      });
      for (const [target, turns] of turnsAt) {
        const label =
          areTurnsShown && turns.length <= MOST_TURNS ? turns.join(",") : this.times(turns.length);
        add(this.holderOf(kind), target, kind, label);
      }
    }
  }

  /** Marks the moves of an answer that come after the next one. */
  markLater(moves: Move[]): void {
    for (const { kind, target } of moves) add(this.holderOf(kind), target, "later");
  }

  private holderOf(kind: Move["kind"]): Map<number, Marks> {
    return kind === "hold" ? this.cells : this.buttons;
  }

  /** Where cells show numbers of their own, even a single press says so, lest the state be read as its count. */
  private times(count: number): string {
    return count > 1 || isLettered(this.form) ? `×${count}` : "";
  }
}

function add(marks: Map<number, Marks>, target: number, mark: Mark, label = ""): void {
  marks.set(target, { ...marks.get(target), [mark]: label });
}

export function listMarks(marks: Marks | undefined): [Mark, string][] {
  return marks
    ? MARKS.flatMap((mark): [Mark, string][] => (marks[mark] === undefined ? [] : [[mark, marks[mark]]]))
    : [];
}

/** Undefined at a hole. */
export function stateAt(scene: Scene, place: Place): number | undefined {
  return scene.lights[place.cell - 1];
}

/** In the order that presses go through them. */
export function statesOf({ states }: Palette): number[] {
  return Array.from({ length: states }, (_, state) => state);
}

/** Whether something is written on the cells, as being lit or dark does not say it all. */
export function isLettered({ states, labels }: Palette): boolean {
  return states > 2 || labels.length > 0;
}

/** A state that is named after a colour has that colour. */
const HUES = new Map(
  Object.entries({ red: 2, orange: 28, yellow: 52, green: 135, blue: 212, purple: 280, pink: 325 }),
);

/** How a state is drawn. A dark cell has no hue. */
export function lookOf(state: number, palette: Palette): { text: string; hue?: number } {
  if (state === FREE) return { text: "?" };
  const name = isLettered(palette) ? stateName(state, palette) : "";
  const named = HUES.get(name.toLowerCase());
  if (named !== undefined) return { text: name.charAt(0).toUpperCase(), hue: named };
  // Amber for state 1, and a long step round the colour wheel for each state after it.
  const hue = state > 0 ? (40 + (state - 1) * 148) % 360 : undefined;
  return { text: name === "off" ? "" : Array.from(name).slice(0, 3).join(""), hue };
}

export function spokenState(state: number | undefined, palette: Palette): string {
  if (state === undefined) return "hole";
  if (state === FREE) return "any state";
  const name = stateName(state, palette);
  return /^\d+$/.test(name) ? `state ${name}` : name;
}

const SPOKEN: Partial<Record<Mark, string>> = {
  witness: "marked",
  suspect: "may be wrong",
  later: "for later",
  reverse: "press backwards",
};

export function spokenMarks(marks: Marks | undefined): string[] {
  return listMarks(marks).map(([mark, label]) => {
    const name = SPOKEN[mark] ?? mark;
    if (label === "" || label === "×1") return name;
    if (label.startsWith("×")) return `${name} ${label.slice(1)} times`;
    return `${name} ${mark === "witness" ? "with weight" : mark === "wired" ? "by" : "on turn"} ${label}`;
  });
}
