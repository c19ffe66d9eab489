import type { Answer, Layout, Puzzle } from "../pkg/unlit_wasm";
import { Board } from "./board/board";
import { Tray } from "./board/tray";
import { choices } from "./dom";
import { type ModeName, MODES, readLink, writeLink } from "./link";
import { Play } from "./modes/play";
import { Solve } from "./modes/solve";
import { showGoal } from "./panels/goal";
import { notice } from "./panels/notice";
import { Settings } from "./panels/settings";
import { type RulesFile, rulesOf } from "./rules";
import type { Search } from "./search/search";
import { messageOf, sentence } from "./words";

/** What the page shows without a link. */
const WELCOME = "game=classic&board=11111/11011/00000/11111/01010";

export interface Mode {
  /** Takes over the board and the verdict, for the page's puzzle. */
  open(isNewLayout: boolean): void;
}

/** The puzzle and the mode, kept in step with the address. */
export class Page {
  readonly board = new Board();
  readonly tray = new Tray();
  puzzle = readLink(WELCOME).puzzle;
  layout: Layout = this.puzzle.layout();
  rules: RulesFile = rulesOf(this.puzzle);

  private mode?: ModeName;
  private readonly solve = new Solve(this);
  private readonly play = new Play(this);
  private readonly settings = new Settings(this, (tool) => this.solve.use(tool));
  private readonly showMode = choices("modes", MODES, (mode) => {
    this.show(this.puzzle, mode);
    this.remember();
    if (mode === "play" && this.play.isWon) this.play.deal("replace");
  });

  constructor(readonly search: Search) {}

  get states(): number {
    return this.rules.states ?? 2;
  }

  /** Shows what the address holds. */
  follow(): void {
    try {
      const { puzzle, mode, hasBoard } = readLink(location.hash.slice(1) || WELCOME);
      this.show(puzzle, mode);
      if (mode === "play" && !hasBoard) this.play.deal("replace");
    } catch (error) {
      this.show(readLink("").puzzle, "solve");
      notice.show(sentence(`this link cannot be opened: ${messageOf(error)}`));
    }
  }

  /** Puts what is shown into the address, as a step that Back undoes or in place of the last. */
  remember(step: "push" | "replace" = "push"): void {
    const hash = `#${writeLink(this.puzzle, this.mode ?? "solve")}`;
    if (hash !== location.hash) history[`${step}State`](null, "", hash);
  }

  show(puzzle: Puzzle, mode = this.mode ?? "solve"): void {
    const isNew = mode !== this.mode || puzzle.rules() !== this.puzzle.rules();
    [this.puzzle, this.mode] = [puzzle, mode];
    if (isNew) {
      [this.layout, this.rules] = [puzzle.layout(), rulesOf(puzzle)];
      Object.assign(document.body.dataset, { mode, won: false });
      this.showMode(mode);
      this.settings.show(puzzle, this.layout, this.rules);
      showGoal(puzzle, this.layout, this.rules);
    }
    notice.hide();
    this[mode].open(isNew);
  }

  /** Shows a changed puzzle, or why the change is refused. */
  edit(change: (puzzle: Puzzle) => Puzzle): boolean {
    const isDone = this.attempt(() => this.show(change(this.puzzle)));
    if (!isDone) this.settings.show(this.puzzle, this.layout, this.rules);
    return isDone;
  }

  /** Whether the engine agreed to `action`. If not, the user is told why. */
  attempt(action: () => unknown): boolean {
    try {
      action();
      return true;
    } catch (error) {
      notice.show(sentence(messageOf(error)));
      return false;
    }
  }

  chooseGame(name: string): void {
    this.edit((puzzle) => puzzle.set("game", name));
    this.remember();
    if (this.mode === "play") this.play.deal("replace");
  }

  stepThrough(answer: Answer): void {
    this.show(this.puzzle, "play");
    this.remember();
    this.play.replay(answer);
  }
}
