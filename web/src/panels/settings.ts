import { type Layout, Puzzle } from "../../pkg/unlit_wasm";
import { element, write } from "../dom";
import type { Page } from "../page";
import { isDrawing, type RulesFile } from "../rules";

const FIRST_DRAWING = "010/101/010";

/** The list of games and the form of rules. Each field is named after the option that it sets. */
export class Settings {
  private readonly games = element("game", HTMLSelectElement);
  private readonly form = element("rules", HTMLFormElement);
  private readonly summaries = new Map(Puzzle.games());
  private readonly custom = new Option("Your own rules", "");

  constructor(
    private readonly page: Page,
    private readonly onHandWork: (tool: "goal" | "wiring") => void,
  ) {
    this.custom.disabled = true;
    this.games.append(
      this.custom,
      ...[...this.summaries.keys()].map((name) => new Option(titled(name), name)),
    );
    this.games.addEventListener("change", () => page.chooseGame(this.games.value));
    this.form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
        this.change(target.name, target.value);
    });
  }

  show(puzzle: Puzzle, layout: Layout, rules: RulesFile): void {
    const { pattern = "plus", goal = "off" } = rules;
    const values = {
      rows: layout.rows,
      columns: layout.columns,
      states: rules.states ?? 2,
      pattern: (rules.wiring ?? rules.graph) ? "wired" : isDrawing(pattern) ? "drawn" : pattern,
      drawing: pattern,
      wrap: rules.wrap ?? "none",
      goal: isDrawing(goal) ? "drawn" : goal,
      order: rules.order ?? "any",
      "press-cost": rules["press-cost"] ?? 1,
      "hold-cost": rules["hold-cost"] ?? "",
    };
    for (const [name, value] of Object.entries(values)) this.field(name).value = String(value);
    this.field("wrap").disabled = values.pattern === "wired" || values.pattern === "hex";
    element("drawing-field").hidden = values.pattern !== "drawn";
    this.games.value = puzzle.game() ?? "";
    write(element("summary"), this.summaries.get(this.games.value) ?? "");
    this.custom.hidden = this.games.value !== "";
  }

  private field(name: string): HTMLInputElement | HTMLSelectElement {
    return this.form.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;
  }

  private change(name: string, value: string): void {
    const { page } = this;
    const set = (option: string, text: string) => page.edit((puzzle) => puzzle.set(option, text));
    if (name === "rows" || name === "columns") {
      set("size", `${this.field("rows").value}x${this.field("columns").value}`);
    } else if (name === "drawing" || (name === "pattern" && value === "drawn")) {
      set("pattern", name === "drawing" ? value : FIRST_DRAWING);
    } else if (value === "wired") {
      this.onHandWork("wiring");
    } else if (value === "drawn") {
      page.edit((puzzle) => puzzle.paintGoal(new Uint32Array(), 0));
      this.onHandWork("goal");
    } else {
      set(name, name === "hold-cost" && value === "" ? "none" : value);
    }
    page.remember();
  }
}

function titled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}
