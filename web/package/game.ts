import { noted, withJob } from "./job.js";
import type { PositionRecord } from "./records.js";
import type { Board, Hint, Options, Puzzle } from "./types.js";
import { plain } from "./values.js";

/** A board in play. It holds nothing that needs freeing. */
export class Game {
  readonly #start: unknown;
  readonly #options: Options;
  #moves: readonly (number | string)[] = [];
  #position: PositionRecord;

  /** Begins a level under its own rules, or a board under these options. */
  constructor(level: Board | Puzzle, options: Options = {}) {
    this.#start = plain(level);
    this.#options = plain(options) as Options;
    this.#position = this.#after([]);
  }

  /** Rows of states, or under `symbols` of their names, with `null` for a hole. */
  get board(): PositionRecord["board"] {
    return this.#position.board;
  }

  /** Whether the goal is reached. Under the goal `fewest`, that is when no light is on. */
  get won(): boolean {
    return this.#position.won;
  }

  /** What the moves cost, or under the goal `fewest`, how many lights are on. */
  get cost(): number {
    return this.#position.cost;
  }

  /** The moves so far, which can be stored and played again. */
  get moves(): (number | string)[] {
    return [...this.#moves];
  }

  /** Makes a move, such as `7`, `"h7"` or `"r7"`. If the rules forbid it, it throws and changes nothing. */
  play(move: number | string | undefined): void {
    if (move === undefined) throw new Error("there is no move to play");
    this.#goTo([...this.#moves, move]);
  }

  /** Takes back the last move, and returns it. There may be none. */
  undo(): number | string | undefined {
    const last = this.#moves.at(-1);
    this.#goTo(this.#moves.slice(0, -1));
    return last;
  }

  /** The best next move, and the cost still to pay. */
  hint(): Hint {
    return withJob(this.#options, (job) => noted(job.hint(this.#start, this.#moves) as Hint, job));
  }

  #goTo(moves: readonly (number | string)[]): void {
    this.#position = this.#after(moves);
    this.#moves = moves;
  }

  #after(moves: readonly (number | string)[]): PositionRecord {
    return withJob(this.#options, (job) => job.position(this.#start, moves) as PositionRecord);
  }
}
