import type { Form, Layout, Lever, Move, Place } from "./editor/types";

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The engine's messages are clauses. */
export function sentence(clause: string): string {
  return capitalised(clause) + (/[.?]$/.test(clause) ? "" : ".");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(phrases: string[]): string {
  return new Intl.ListFormat("en-GB").format(phrases);
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/** Each move with how often it is made in a row. */
export function runsOf(moves: Move[]): { move: Move; times: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const move of moves) {
    const last = runs.at(-1);
    if (last?.move.kind === move.kind && last.move.target === move.target) last.times++;
    else runs.push({ move, times: 1 });
  }
  return runs;
}

/** The items of a list as people type it. */
export function itemsIn(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function placeName({ face, row, column }: Place): string {
  return `${face ? `${face} face, ` : ""}row ${row}, column ${column}`;
}

export function leverName(levers: Lever[], button: number): string {
  return levers[button - 1]?.name ?? `lever ${button}`;
}

/** R2 for "row 2". In a list, the long names of a row and a column would read as a cell. */
export function lineName({ name = "" }: Lever): string {
  return name.charAt(0).toUpperCase() + name.replace(/\D/g, "");
}

/** "Press row 1, column 2, 3 times". `levers` is given where the buttons sit on no cell. */
export function instruction({ kind, target }: Move, times: number, layout: Layout, levers?: Lever[]): string {
  const place = layout.places.find(({ cell }) => cell === target);
  const what = levers && kind !== "hold" ? leverName(levers, target) : place ? placeName(place) : "";
  const action = kind === "hold" ? `Hold ${what}` : `Press ${what}${kind === "reverse" ? " backwards" : ""}`;
  return times > 1 ? `${action}, ${times} times` : action;
}

/** What a state is called. */
export function stateName(state: number, { states, labels }: Pick<Form, "states" | "labels">): string {
  return labels[state] ?? (states > 2 ? String(state) : state ? "on" : "off");
}

export function goalName(goal: string, form: Form): string {
  const names: Partial<Record<string, string>> = {
    off: `all ${stateName(0, form)}`,
    on: `all ${stateName(1, form)}`,
    same: "all the same",
    fewest: "fewest on",
  };
  return names[goal] ?? (goal === "drawn" ? "as drawn" : `all ${stateName(Number(goal), form)}`);
}

/** The games by the names under which they were sold. */
const TITLES: Partial<Record<string, string>> = {
  classic: "Lights Out",
  "turn-off-lights": "TopCoder's TurnOffLights",
  mini: "Mini Lights Out",
  deluxe: "Lights Out Deluxe",
  "2000": "Lights Out 2000",
  cube: "Lights Out Cube",
  merlin: "Merlin's Magic Square",
  "xl-25": "XL-25",
  "xl-25-knight": "XL-25, knight's moves",
  "alien-tiles": "Alien Tiles",
  "arrow-hard": "Arrow Puzzle, hard",
  "arrow-expert": "Arrow Puzzle, expert",
};

export function gameTitle(name: string): string {
  return TITLES[name] ?? capitalised(name.replaceAll("-", " "));
}
