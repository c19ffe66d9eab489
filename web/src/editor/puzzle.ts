import { Sketch, games, type Pasted } from "../../pkg/editor";
import { gameTitle } from "../words";
import type { Edit, Fix, Form, Keys, Layout, Lever, Move, Position, Reading, Rows } from "./types";

/** Each named game, with its title. */
export const GAMES = games().map((name) => [name, gameTitle(name)] as const);

/** What follows from the rules alone. Puzzles that differ only in their lights share it. */
export class Rules {
  readonly form: Form;
  private readonly layouts = new Map<boolean, Layout>();
  private wanted?: Int16Array;
  private listed?: Lever[];

  constructor(private readonly sketch: Sketch) {
    this.form = sketch.form() as Form;
  }

  layout(isNarrow = false): Layout {
    const layout = this.layouts.get(isNarrow) ?? (this.sketch.layout(isNarrow) as Layout);
    this.layouts.set(isNarrow, layout);
    return layout;
  }

  /** The state in which each cell must end, or -1 where the goal does not say. */
  get goal(): Int16Array {
    return (this.wanted ??= this.sketch.goal());
  }

  /** Every button. It throws if there are too many to list. */
  get levers(): Lever[] {
    return (this.listed ??= this.sketch.levers() as Lever[]);
  }
}

/** A changed puzzle, and a phrase for each thing that it could not keep. */
export interface Changed {
  puzzle: Puzzle;
  losses: string[];
}

/** Rules and a board. It never changes: an edit gives another. Whatever is refused throws the reason. */
export class Puzzle {
  readonly lights: Uint8Array;
  private text?: string;

  constructor(
    readonly sketch: Sketch,
    readonly rules = new Rules(sketch),
  ) {
    this.lights = sketch.lights();
  }

  static open(keys: Keys | string): Puzzle {
    return new Puzzle(Sketch.open(typeof keys === "string" ? [...new URLSearchParams(keys)] : keys));
  }

  /** Its keys as a query string, which is also its identity. */
  get link(): string {
    return (this.text ??= (this.sketch.keys() as Keys)
      .map(([name, value]) => `${name}=${encode(value)}`)
      .join("&"));
  }

  toJSON(): { $link: string } {
    return { $link: this.link };
  }

  /** The puzzle as the engine takes it. */
  get problem(): unknown {
    return this.sketch.problem() as object;
  }

  get rows(): Rows {
    return this.sketch.rows() as Rows;
  }

  /** Its cells and holes as text, to compare with another's. */
  get shape(): string {
    return JSON.stringify(this.cells);
  }

  /** Whether each place is a cell, row by row. */
  get cells(): boolean[][] {
    return this.rows.map((row) => row.map((state) => state !== undefined));
  }

  get isHex(): boolean {
    return this.rules.layout().tile === "hexagon";
  }

  /** These rules on another board. */
  withRows(rows: Rows, { states = this.rules.form.states, isHex = this.isHex } = {}): Changed {
    return this.edit({ board: { rows, states, isHex } });
  }

  edit(edit: Edit): Changed {
    const losses: string[] = [];
    return { puzzle: this.successor(this.sketch.edit(edit, losses)), losses };
  }

  /** Reads text under as much of these rules as fits it. `given` are options for this text alone. */
  paste(text: string, given: Keys): Paste {
    return new Paste(this.sketch.paste(text, given));
  }

  after(moves: Move[]): Position {
    return this.sketch.after(moves) as Position;
  }

  /** What is left of `route` once `played` is taken out, unless that strays from it. */
  remaining(route: Move[], played: Move[]): Move[] | undefined {
    return this.sketch.remaining(route, played) as Move[] | undefined;
  }

  private successor(sketch: Sketch): Puzzle {
    return new Puzzle(sketch, sketch.hasRulesOf(this.sketch) ? this.rules : undefined);
  }
}

/** The boards of a paste. */
export class Paste {
  readonly reading: Reading;

  constructor(private readonly pasted: Pasted) {
    this.reading = pasted.reading() as Reading;
  }

  puzzle(index: number): Puzzle {
    return new Puzzle(this.pasted.sketch(index));
  }

  /** The first board, in place of a puzzle. */
  replace(old: Puzzle): Changed {
    const losses: string[] = [];
    return { puzzle: new Puzzle(this.pasted.replace(old.sketch, losses)), losses };
  }

  /** Whether two boards came under the same rules. */
  areAlike(one: number, other: number): boolean {
    return this.pasted.areAlike(one, other);
  }
}

/** The options that would settle what was thrown. */
export function fixesOf(error: unknown): Fix[] {
  return error instanceof Error && "fixes" in error ? (error.fixes as Fix[]) : [];
}

/** Drawings stay readable: these characters are safe in a fragment. */
function encode(value: string): string {
  return encodeURIComponent(value)
    .replace(/%(2F|2C|3F|3A)/g, decodeURIComponent)
    .replaceAll("%20", "+");
}
