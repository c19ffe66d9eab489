import type { Answer, Puzzle } from "../../pkg/unlit_wasm";
import { Markup } from "../board/scene";
import { button, choices, element, write } from "../dom";
import type { Mode, Page } from "../page";
import { type Note, showVerdict } from "../panels/verdict";
import { LONG_ROUND, ROUNDS } from "../search/search";
import { type Brush, brushAt, TIPS, type Tool, TOOLS } from "./tools";

/** Edit a puzzle, and see its answer as it changes. */
export class Solve implements Mode {
  private tool: Tool = "lights";
  /** The button that is being wired. */
  private wired = 1;
  private answer?: Answer;
  /** Whether the answer is that of an earlier board. It stays for a blink, so that the marks do not flicker. */
  private isStale = false;
  private isSearching = false;

  private readonly showTool = choices("tools", TOOLS, (tool) => this.use(tool));
  private readonly repair = button("repair", () => {
    const cells = Uint32Array.from(this.answer?.obstacle?.repair ?? []);
    if (!this.isStale) this.change((puzzle) => puzzle.repaired(cells));
  });
  private readonly searchLonger = button("search-longer", () => this.search(LONG_ROUND, this.answer));
  private readonly stepThrough = button("step-through", () => {
    if (this.answer && !this.isStale) this.page.stepThrough(this.answer);
  });

  constructor(private readonly page: Page) {
    const everywhere = (state: number) => {
      this.change((puzzle) =>
        puzzle.paint(
          Uint32Array.from(page.layout.places, (place) => place.cell),
          state,
        ),
      );
    };
    const rewire = (kept: number, count: number) => {
      this.wired = count;
      this.change((puzzle) => puzzle.withButtons(kept, count));
    };
    button("clear", () => everywhere(0));
    button("fill", () => everywhere(1));
    button("add-button", () => rewire(page.layout.buttons, page.layout.buttons + 1));
    button("remove-button", () => rewire(page.layout.buttons, Math.max(1, page.layout.buttons - 1)));
    button("unwire", () => rewire(0, 1));
  }

  open(isNewLayout: boolean): void {
    const { page } = this;
    let brush: Brush;
    const drag = (places: number[]) => page.edit((puzzle) => brush(puzzle, places));
    const tap = (place: number) => {
      brush = brushAt(page, this.tool, place, this.wired);
      drag([place]);
    };
    page.board.gestures = { tap, drag, lift: () => page.remember() };
    page.tray.onChoose = (button) => {
      this.wired = button;
      this.use("wiring");
    };
    this.wired = Math.max(1, Math.min(this.wired, page.layout.buttons));
    this.isStale = true;
    if (isNewLayout) {
      this.answer = undefined;
      this.pickUp(this.tool);
    }
    this.search(ROUNDS);
  }

  use(tool: Tool): void {
    this.pickUp(tool);
    this.draw();
    element("viewport").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** Falls back to painting lights on a board that the engine will not wire. */
  private pickUp(tool: Tool): void {
    const { puzzle, layout } = this.page;
    const wire = () => puzzle.withButtons(layout.buttons, layout.buttons).reach(1);
    this.tool = tool !== "wiring" || this.page.attempt(wire) ? tool : "lights";
    this.showTool(this.tool);
  }

  private change(edit: (puzzle: Puzzle) => Puzzle): void {
    this.page.edit(edit);
    this.page.remember();
  }

  private search(rounds: number[], best?: Answer): void {
    const settle = (answer: Answer | undefined) => {
      [this.answer, this.isStale] = [answer, false];
      this.draw();
    };
    const onSlow = () => settle(this.isStale ? undefined : this.answer);
    const onEnd = () => {
      this.isSearching = false;
      if (this.isStale) settle(undefined);
      else this.drawVerdict();
    };
    this.isSearching = true;
    void this.page.search.solve(this.page.puzzle, [], { onSlow, onAnswer: settle, onEnd }, rounds, best);
    this.draw();
  }

  private draw(): void {
    const { tool, answer } = this;
    const { puzzle, layout, states, board, tray } = this.page;
    const markup = new Markup(layout.loose || tool === "wiring");
    if (tool === "wiring") for (const cell of puzzle.reach(this.wired)) markup.add("wired", cell);
    else if (answer && tool !== "goal") markup.addAnswer(answer);

    const lights = tool === "goal" ? puzzle.goal() : puzzle.lights();
    board.show(layout, { lights, states, marks: markup.cells, showsHoles: tool === "holes" });
    if (tool === "wiring") tray.show(puzzle, layout.buttons, markup.buttons, this.wired);
    else if (layout.loose) tray.show(puzzle, layout.buttons, markup.buttons);
    else tray.hide();
    element("wiring").hidden = tool !== "wiring";
    write(element("tip"), TIPS[tool]);
    if (!this.isStale) this.drawVerdict();
  }

  private drawVerdict(): void {
    const { isSearching } = this;
    const answer = isSearching && this.answer?.status === "unknown" ? undefined : this.answer;
    this.repair.hidden = !answer?.obstacle;
    this.stepThrough.hidden = !answer?.moves.length;
    this.searchLonger.hidden = isSearching || answer?.settled === true;
    if (!answer) {
      showVerdict({ headline: isSearching ? "Searching…" : "Stopped" });
      return;
    }
    const tone = answer.status === "optimal" ? "good" : answer.obstacle ? "bad" : undefined;
    showVerdict({ headline: answer.headline, proof: answer.proof, tone, notes: notesOn(answer) });
  }
}

function notesOn({ moves, ordered, obstacle }: Answer): Note[] {
  if (obstacle) {
    return [
      [obstacle.reason, obstacle.witness.length > 0 ? "witness" : undefined],
      [obstacle.remedy, "repair"],
    ];
  }
  const notes: Note[] = [];
  if (moves.some((move) => move > 0))
    notes.push([
      ordered ? "Press these, in the order of their numbers." : "Press these, in any order.",
      "press",
    ]);
  if (moves.some((move) => move < 0)) notes.push(["Hold these, to change them alone.", "hold"]);
  return notes;
}
