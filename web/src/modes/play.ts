import type { Answer, Position } from "../../pkg/unlit_wasm";
import { Markup } from "../board/scene";
import { button, element, enable, write } from "../dom";
import type { Mode, Page } from "../page";
import { notice } from "../panels/notice";
import { type Note, showVerdict, type Verdict } from "../panels/verdict";
import { counted } from "../words";

/** Moves from the start to a win, and the answer whose moves end them. */
interface Route {
  moves: number[];
  answer: Answer;
}

/** Play a board against its par. */
export class Play implements Mode {
  private moves: number[] = [];
  /** The answer for the board as it was dealt. */
  private par?: Answer;
  /** While the moves follow the route, its next move is a hint and no search is needed. */
  private route?: Route;
  /** Whether the next move is shown: once for a hint, or after every move in a replay. */
  private guide: "none" | "hint" | "replay" = "none";
  private isFindingHint = false;

  private readonly parField = element("par", HTMLInputElement);
  private readonly hint = button("hint", () => this.giveHint());
  private readonly next = button("next", () => {
    const move = this.ahead()?.[0];
    if (move !== undefined) this.play(move);
  });
  private readonly undo = button("undo", () => this.goTo(this.moves.slice(0, -1)));
  private readonly restart = button("restart", () => {
    this.guide = "none";
    this.goTo([]);
  });
  private readonly replayButton = button("replay", () => {
    if (this.par?.moves.length) this.replay(this.par);
  });

  constructor(private readonly page: Page) {
    element("deal").addEventListener("submit", (event) => {
      event.preventDefault();
      this.deal("push");
    });
  }

  open(isNewLayout: boolean): void {
    const { board, tray, layout, rules, search, puzzle } = this.page;
    const cellAt = (place: number) => layout.places[place]?.cell ?? 0;
    const hold = rules["hold-cost"] === undefined ? undefined : (place: number) => this.play(-cellAt(place));
    const tap = (place: number) => {
      if (layout.loose) notice.show("These lights are not buttons: press one of those below.");
      else this.play(cellAt(place));
    };
    board.gestures = { tap, hold };
    tray.onChoose = (button) => this.play(button);
    write(
      element("tip"),
      `Tap ${layout.loose ? "a button " : ""}to press.${hold ? " A long press, or the H key, is a hold." : ""}`,
    );
    if (isNewLayout)
      this.parField.value = String(Math.min(Math.ceil(layout.buttons / 5), 10) * (rules["press-cost"] ?? 1));

    [this.par, this.route, this.guide, this.isFindingHint] = [undefined, undefined, "none", false];
    const onAnswer = (answer: Answer) => {
      this.par = answer;
      if (this.guide === "none") this.route = { moves: answer.moves, answer };
      this.draw();
    };
    void search.solve(puzzle, [], { onAnswer, onEnd: () => this.draw() });
    this.goTo([]);
  }

  get isWon(): boolean {
    return this.position().won;
  }

  deal(history: "push" | "replace"): void {
    const { page } = this;
    this.isFindingHint = false;
    void page.search.deal(
      page.puzzle,
      this.parField.valueAsNumber,
      (puzzle) => {
        page.show(puzzle);
        page.remember(history);
      },
      {
        onEnd: () => {
          if (!this.par) this.open(false);
        },
      },
    );
  }

  /** Starts again, and shows this answer a move at a time. */
  replay(answer: Answer): void {
    this.page.search.drop();
    [this.par, this.route, this.guide] = [answer, { moves: answer.moves, answer }, "replay"];
    this.goTo([]);
    this.next.focus({ preventScroll: true });
  }

  private position(moves = this.moves): Position {
    return this.page.puzzle.after(Int32Array.from(moves));
  }

  /** The rest of the route, if the moves have kept to it. */
  private ahead(): number[] | undefined {
    const { route, moves } = this;
    if (!route || moves.some((move, turn) => move !== route.moves[turn])) return undefined;
    // Moves made before the route was searched for need not be the cheapest.
    return moves.length < route.moves.length - route.answer.moves.length
      ? undefined
      : route.moves.slice(moves.length);
  }

  private play(move: number): void {
    const moves = [...this.moves, move];
    if (!this.isWon && this.page.attempt(() => this.position(moves))) this.goTo(moves);
  }

  private goTo(moves: number[]): void {
    if (this.isFindingHint) this.page.search.drop();
    [this.moves, this.isFindingHint] = [moves, false];
    if (this.guide === "hint" || !this.ahead()) this.guide = "none";
    notice.hide();
    this.draw();
  }

  private giveHint(): void {
    if (!this.par || this.isWon) return;
    this.guide = "hint";
    if (!this.ahead() || this.route?.answer.status === "unknown") {
      const { moves } = this;
      const onAnswer = (answer: Answer) => {
        this.route = { moves: [...moves, ...answer.moves], answer };
        this.draw();
      };
      this.isFindingHint = true;
      void this.page.search.solve(this.page.puzzle, moves, {
        onAnswer,
        onEnd: () => (this.isFindingHint = false),
      });
    }
    this.draw();
  }

  private draw(): void {
    const { puzzle, layout, states, board, tray } = this.page;
    const position = this.position();
    const ahead = this.guide === "none" || position.won ? undefined : this.ahead();
    const markup = new Markup(layout.loose).addMoves(ahead?.slice(0, 1) ?? [], false);
    board.show(layout, { lights: position.lights, states, marks: markup.cells });
    if (layout.loose) tray.show(puzzle, layout.buttons, markup.buttons);
    else tray.hide();
    document.body.dataset.won = String(position.won && this.moves.length > 0);
    showVerdict({ ...this.score(position), notes: ahead ? [this.advice(ahead)] : [] });

    [this.hint.hidden, this.next.hidden] = [this.guide === "replay", this.guide !== "replay"];
    for (const guide of [this.hint, this.next]) enable(guide, this.par !== undefined && !position.won);
    for (const back of [this.undo, this.restart])
      enable(back, this.moves.length > 0 || this.guide === "replay");
    enable(this.replayButton, Boolean(this.par?.moves.length));
  }

  private score({ cost, won }: Position): Verdict {
    const { par, moves } = this;
    if (par?.obstacle)
      return { headline: "No solution", proof: "deal a new board, or repair this one in Solve", tone: "bad" };
    const made = counted(moves.length, "move") + (cost === moves.length ? "" : `, cost ${cost}`);
    if (!par || par.status === "unknown")
      return { headline: won ? `Solved in ${made}` : made, proof: "par unknown" };
    const target = `par ${par.status === "optimal" ? "" : "at most "}${par.cost}`;
    if (!won) return { headline: made, proof: target };
    if (par.status === "optimal" && cost === par.cost)
      return { headline: "Solved in par", proof: made, tone: "good" };
    return { headline: "Solved", proof: `${made}; ${target}` };
  }

  private advice(ahead: number[]): Note {
    const [{ layout }, [move], status] = [this.page, ahead, this.route?.answer.status];
    if (move === undefined)
      return [
        status === "unsolvable" ? "There is no way to win from here." : "No way to win has been found yet.",
      ];
    const place = layout.places.find(({ cell }) => cell === Math.abs(move));
    const target =
      place && !(layout.loose && move > 0) ? `row ${place.row}, column ${place.column}` : `button ${move}`;
    const doubt = status === "optimal" ? "" : ", not proven cheapest";
    return [
      `${move > 0 ? "Press" : "Hold"} ${target}. ${counted(ahead.length, "move")} to go${doubt}.`,
      move > 0 ? "press" : "hold",
    ];
  }
}
