/** Fills the board from a picture, and again whenever more is known about it. */

import { batch, computed, effect, signal } from "@preact/signals";
import { GAMES, Puzzle } from "../editor/puzzle";
import { type Picture, settled, swapped, withReading } from "../picture/picture";
import type { Doubt, Guide, Point, Reading } from "../picture/reader";
import { messageOf, sentence } from "../words";
import { amend, commit, document, form, open, picture, puzzle, screen, tellLosses } from "./document";
import { tell } from "./notice";

const OFFLINE = "The picture reader could not be fetched. Are you offline?";

const loaded = signal<{ file: string; image: HTMLCanvasElement }>();

/** The pixels of the document's picture, once they are at hand. */
export const image = computed(() =>
  loaded.value?.file === picture.value?.file ? loaded.value?.image : undefined,
);

async function imageOf(file: string): Promise<HTMLCanvasElement> {
  const image = await (await import("../picture/files")).imageOf(file);
  loaded.value = { file, image };
  return image;
}

/** Opens a picture under the present rules, holes and looks, or from the first screen, under none. */
export async function openPicture(blob: Blob): Promise<void> {
  tell("Opening the picture…");
  const files = await import("../picture/files").catch(() => tell(OFFLINE));
  const file = await files
    ?.keep(blob)
    .catch(() => tell("This browser cannot open that file as a picture. Save it as PNG or JPEG."));
  if (!file) return;
  const isFirst = screen.value === "start" || picture.value?.known === "nothing";
  open({
    screen: "solve",
    puzzle: isFirst ? Puzzle.open("") : (document.value.own ?? puzzle.value),
    picture: { file, known: isFirst ? "nothing" : "rules", looks: picture.value?.looks, corrections: [] },
  });
}

async function read({ file, known, corners, looks }: Picture, base: Puzzle): Promise<Reading> {
  const [{ readBoard }, image] = await Promise.all([import("../picture/reader"), imageOf(file)]);
  // Reading blocks the page, which should first say that it is at work.
  await new Promise((resolve) => setTimeout(resolve, 30));
  if (known === "nothing") return readBoard(image, {});
  const { game, states } = base.rules.form;
  const free: Guide = {
    states,
    game,
    corners,
    isHex: base.isHex || undefined,
    looks: looks?.length === states ? looks : undefined,
  };
  const shaped = { ...free, shape: base.cells };
  if (known === "shape") return readBoard(image, shaped);

  // The next level is likely to have the same holes, but it may be of another size.
  const isPlain = game === undefined && base.cells.flat().every(Boolean);
  const alike = isPlain ? undefined : await readBoard(image, shaped).catch(() => undefined);
  if (alike?.doubts.every(({ kind }) => kind !== "board")) return alike;
  const other = await readBoard(image, free);
  const hasNewGaps = free.looks && other.lookCount > states;
  const doubt: Doubt = {
    kind: "states",
    words: `unsure of the states, as the cells have ${other.lookCount} looks`,
  };
  return hasNewGaps ? { ...other, doubts: [doubt, ...other.doubts] } : other;
}

/** Completes the step that asked for a reading, unless the user has moved on. */
async function fill(asked: Picture): Promise<void> {
  try {
    const reading = await read(asked, puzzle.peek());
    if (picture.value !== asked) return;
    const next = withReading({ ...asked, known: undefined }, reading);
    const rows = (next.reading ?? reading).rows.map((row) => row.map((spot) => spot?.state));
    const changed = puzzle.value.withRows(rows, reading);
    batch(() => {
      amend({ ...document.value, puzzle: changed.puzzle, moves: [], picture: next });
      tellLosses(changed.losses);
    });
  } catch (error) {
    const failure = error instanceof TypeError ? OFFLINE : sentence(messageOf(error));
    if (picture.value === asked)
      amend({ ...document.value, picture: { ...asked, known: undefined, reading: undefined, failure } });
  }
}

export function readPictures(): void {
  effect(() => {
    const present = picture.value;
    if (present?.known) void fill(present);
    else if (present && !image.peek()) imageOf(present.file).catch(() => undefined);
  });
}

function change(next: (picture: Picture) => Picture | undefined): void {
  if (picture.value) commit({ ...document.value, picture: next(picture.value) });
}

export const moveCorners = (corners: Point[]): void => change((it) => ({ ...it, corners, known: "shape" }));
export const settle = (kind: Doubt["kind"]): void => change((it) => settled(it, kind));
export const forgetPicture = (): void => change(() => undefined);

/** Exchanges two states, on the board and for every later reading. */
export function swapStates(a: number, b: number, settles?: Doubt["kind"]): void {
  if (!picture.value) return;
  const swap = (state: number) => (state === a ? b : state === b ? a : state);
  const rows = puzzle.value.rows.map((row) =>
    row.map((state) => (state === undefined ? state : swap(state))),
  );
  const next = swapped(picture.value, swap);
  commit({
    ...document.value,
    puzzle: puzzle.value.withRows(rows).puzzle,
    moves: [],
    picture: settles ? settled(next, settles) : next,
  });
}

/** The named game that has just such a board, where the board is rare enough to say so. */
export function gameThatFits(): (typeof GAMES)[number] | undefined {
  const { game, states } = form.value;
  if (game !== undefined || !(puzzle.value.isHex || states > 2)) return undefined;
  return GAMES.find(([name]) => {
    const other = Puzzle.open(`game=${name}`);
    return other.rules.form.states === states && other.shape === puzzle.value.shape;
  });
}
