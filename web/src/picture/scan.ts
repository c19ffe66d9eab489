/** A picture on its way to being a puzzle. */

import { batch, computed, signal } from "@preact/signals";
import { GAMES, Puzzle } from "../editor/puzzle";
import { document as shown, open, puzzle, undo } from "../state/document";
import { attempt, notice, tell } from "../state/notice";
import { mode, screen, showsPhoto } from "../state/view";
import { listed, messageOf, sentence } from "../words";
import { decode } from "./decode";
import { type Photo, photoOf } from "./photo";
import type { Guide, Point, Reading } from "./reader";

export interface Scan {
  image: HTMLCanvasElement;
  /** The screen that Cancel goes back to. */
  from: typeof screen.value;
  /** The rules that the board will have, as far as they fit it. */
  base: Puzzle;
  /** What the user has said about the board, beyond those rules. */
  corners?: Point[];
  states?: number;
  size?: [rows: number, columns: number];
  /** The reader's result with the user's corrections, or why there is none. Neither is there while it works. */
  reading?: Reading;
  failure?: string;
}

/** Plain rules, at a size that is no named game's. */
export const ANY_GAME = Puzzle.open("size=1x1");

export const scan = signal<Scan>();

export const scanned = computed(
  (): Photo | undefined => scan.value?.reading && photoOf(scan.value.image, scan.value.reading),
);

export async function openPicture(file: Blob): Promise<void> {
  const image = await decode(file).catch(() =>
    tell("This browser cannot open that file as a picture. Save it as PNG or JPEG."),
  );
  if (!image) return;
  const earlier = screen.value === "picture" ? scan.value : undefined;
  const from = earlier?.from ?? screen.value;
  const base = earlier?.base ?? (from === "puzzle" ? (shown.value.chosen ?? puzzle.value) : ANY_GAME);
  batch(() => {
    scan.value = { image, from, base };
    screen.value = "picture";
    notice.value = undefined;
  });
  await rescan({});
}

function guideFor({ base, corners, size, reading, states: typed }: Scan): Guide {
  const { game, pattern, states: ruled } = base.rules.form;
  const states = typed ?? (base === ANY_GAME ? undefined : ruled);
  const isHex = pattern === "hex" || (corners && reading?.isHex) || undefined;
  if (size)
    return {
      states,
      isHex,
      corners,
      shape: Array.from({ length: size[0] }, () => Array<boolean>(size[1]).fill(true)),
    };
  // A corner that is moved stretches the lattice that the user sees.
  if (corners && reading)
    return { states, isHex, corners, shape: reading.rows.map((row) => row.map(Boolean)) };
  if (game === undefined || game === "cube") return { states, isHex, corners };
  const shape: boolean[][] = [];
  for (const { row, cell } of base.rules.layout().places) (shape[row - 1] ??= []).push(cell > 0);
  return { states, isHex, corners, shape };
}

/** Reads the picture again, with something more or other known about it. */
export async function rescan(change: Partial<Scan>): Promise<void> {
  if (!scan.value) return;
  const asked = (scan.value = { ...scan.value, ...change });
  let result: Pick<Scan, "reading" | "failure">;
  try {
    const { readBoard } = await import("./reader");
    result = { reading: await readBoard(asked.image, guideFor(asked)), failure: undefined };
  } catch (error) {
    const isOffline = error instanceof TypeError;
    result = {
      reading: undefined,
      failure: isOffline
        ? "The picture reader could not be fetched. Are you offline?"
        : sentence(messageOf(error)),
    };
  }
  if (scan.value === asked) scan.value = { ...asked, ...result };
}

/** The rules, with as many states as were read. */
export function rulesOf({ base, reading }: Scan): Puzzle {
  const { states } = base.rules.form;
  return reading && reading.states !== states ? base.edit({ states: reading.states }).puzzle : base;
}

/** The named game that has just such a board, where the board is rare enough to say so. */
export function gameThatFits({ base, reading }: Scan): (typeof GAMES)[number] | undefined {
  if (!reading || base.rules.form.game !== undefined || !(reading.isHex || reading.states > 2)) return;
  const cells = reading.rows.flat().filter(Boolean).length;
  return GAMES.find(([name]) => {
    const { rules } = Puzzle.open(`game=${name}`);
    const isAlike = rules.form.states === reading.states && (rules.form.pattern === "hex") === reading.isHex;
    return isAlike && rules.layout().places.filter(({ cell }) => cell > 0).length === cells;
  });
}

/** Gives cells other states. `restate` hears each cell's state and number. */
function correct(restate: (state: number, cell: number) => number, settles?: number): void {
  if (!scan.value?.reading) return;
  let cell = 0;
  const rows = scan.value.reading.rows.map((row) =>
    row.map(
      (spot) =>
        spot && {
          ...spot,
          state: restate(spot.state, ++cell),
          isDoubtful: spot.isDoubtful && cell !== settles,
        },
    ),
  );
  scan.value = { ...scan.value, reading: { ...scan.value.reading, rows } };
}

export function stepCell(tapped: number): void {
  const states = scan.value?.reading?.states ?? 2;
  correct((state, cell) => (cell === tapped ? (state + 1) % states : state), tapped);
}

export function swapStates(a: number, b: number): void {
  correct((state) => (state === a ? b : state === b ? a : state));
}

/** Makes a puzzle of the reading. */
export function accept(): void {
  const { base, reading } = scan.value ?? {};
  if (!base || !reading) return;
  const rows = reading.rows.map((row) => row.map((spot) => spot?.state));
  const made = attempt(() => base.edit({ board: { rows, states: reading.states, isHex: reading.isHex } }));
  if (!made) return;
  batch(() => {
    open(made.puzzle, { photo: scanned.value });
    mode.value = "solve";
    showsPhoto.value = true;
    const { clauses } = made.puzzle.rules.form;
    if (made.losses.length > 0)
      tell(`To fit this board, that dropped ${listed(made.losses)}.`, { label: "Undo", run: undo });
    else if (clauses.length > 0) tell(`The rules: ${listed(clauses)}.`);
  });
}
