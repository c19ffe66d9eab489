/** What a board shows, apart from how it is drawn. */

import type { Form, Move, Place } from "../editor/types";
import { runsOf, stateName } from "../words";

/** Each has a shape of its own, so that none relies on colour. */
const MARKS = [
  "locked",
  "start",
  "here",
  "witness",
  "suspect",
  "wired",
  "later",
  "press",
  "reverse",
  "hold",
  "repair",
  "changed",
] as const;
export type Mark = (typeof MARKS)[number];

/** The marks on a cell or a button, each with a label that may be empty. */
export type Marks = Partial<Record<Mark, string>>;

/** The state of a goal's cell that may end in any state. */
export const FREE = -1;

export type Palette = Pick<Form, "states" | "labels" | "cellStates" | "tiles" | "down">;

export interface Scene {
  lights: ArrayLike<number>;
  palette: Palette;
  marks: Map<number, Marks>;
  /** The cells of a walk, in order. */
  path?: number[];
  showsHoles?: boolean;
}

/** A cell with more turns than this shows only the first few. */
const MOST_TURNS = 3;

/** The most characters of a state's name that fit on a cell. */
const LONGEST_NAME = 9;

/** Gathers marks, on the cells and on the buttons. A button that sits on a cell shares its marks with that. */
export class Markup {
  readonly cells = new Map<number, Marks>();
  readonly buttons = new Map<number, Marks>();

  constructor(private readonly form: Form) {
    for (const button of form.locked) this.markButton("locked", button);
  }

  mark(mark: Mark, cell: number, label = ""): void {
    add(this.cells, cell, mark, label);
  }

  /** Marks each move once, with its count, or with its turns if `areTurnsShown`. Repeats in a row are one turn. */
  markMoves(moves: Move[], areTurnsShown = false): void {
    const made = new Map<string, { move: Move; count: number; turns: string[] }>();
    runsOf(moves).forEach(({ move, times }, index) => {
      const key = `${move.kind} ${move.target}`;
      const tally = made.get(key) ?? { move, count: 0, turns: [] };
      tally.count += times;
      tally.turns.push(`${index + 1}${times > 1 ? `×${times}` : ""}`);
      made.set(key, tally);
    });
    for (const { move, count, turns } of made.values()) {
      const first = turns.length > MOST_TURNS ? [...turns.slice(0, MOST_TURNS - 1), "…"] : turns;
      this.markMove(move.kind, move, areTurnsShown ? first.join(",") : this.times(count));
    }
  }

  /** Marks the moves of an answer that come after the next one. */
  markLater(moves: Move[]): void {
    for (const { move } of runsOf(moves)) this.markMove("later", move);
  }

  private markMove(mark: Mark, { kind, target }: Move, label = ""): void {
    if (kind === "hold") this.mark(mark, target, label);
    else this.markButton(mark, target, label);
  }

  private markButton(mark: Mark, button: number, label = ""): void {
    add(this.buttons, button, mark, label);
    if (!this.form.hasLevers) this.mark(mark, button, label);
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

/** The labels of a cell's marks, as the parts of one tag, since a cell has room for no more. */
export function tagOf(marks: Marks | undefined): string[] {
  const labelled = listMarks(marks).filter(([, label]) => label !== "");
  const signs: Marks = { reverse: "↺", hold: labelled.length > 1 ? "◇" : "" };
  return labelled.flatMap(([mark, label]) => ((signs[mark] ?? "") + label).split(","));
}

/** What sets a cell apart from the others: its tile's letter, or else its own number of states. */
export function badgeOf(
  { cell }: Place,
  { tiles, cellStates }: Palette,
): { text: string; spoken: string } | undefined {
  const [letter, states] = [tiles && Array.from(tiles)[cell - 1], cellStates[cell - 1]];
  if (letter) return letter === "." ? undefined : { text: letter, spoken: `tile ${letter}` };
  return states === undefined ? undefined : { text: `/${states}`, spoken: `of ${states} states` };
}

/** Undefined at a hole. */
export function stateAt(scene: Scene, place: Place): number | undefined {
  return scene.lights[place.cell - 1];
}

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
  return { text: name === "off" ? "" : Array.from(name).slice(0, LONGEST_NAME).join(""), hue };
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
  here: "last step",
  reverse: "press backwards",
};

export function spokenMarks(marks: Marks | undefined): string[] {
  return listMarks(marks).map(([mark, label]) => {
    const name = SPOKEN[mark] ?? mark;
    if (label === "" || label === "×1") return name;
    if (mark === "witness") return `${name} with weight ${label.slice(1)}`;
    if (label.startsWith("×")) return `${name} ${label.slice(1)} times`;
    return `${name} ${mark === "wired" ? "by" : "on turn"} ${label.replace(/×(\d+)/g, " ($1 times)")}`;
  });
}
