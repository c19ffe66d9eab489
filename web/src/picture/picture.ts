/** A picture as a part of the document: what was read from it, and what the user has put right. */

import type { Puzzle } from "../editor/puzzle";
import type { Edit } from "../editor/types";
import type { Doubt, Point, Reading, Spot } from "./reader";

export interface Picture {
  /** The name under which its file is kept. */
  readonly file: string;
  /** While it waits to be read, how much of the puzzle is known to be the picture's. */
  readonly known?: "nothing" | "rules" | "shape";
  readonly corners?: Point[];
  /** The colour of each state, once there is no doubt of it. */
  readonly looks?: string[];
  /** The states that the user set. They go by their places in the picture, and so outlast another reading. */
  readonly corrections: Spot[];
  /** What was read, with the corrections and the doubts that are still open, or why nothing was. */
  readonly reading?: Reading;
  readonly failure?: string;
}

export function isSure({ known, reading }: Picture): boolean {
  return known === undefined && reading?.doubts.length === 0;
}

/** A change of the lights is a correction. A change of what the board is calls for another reading. */
export function afterEdit(picture: Picture, change: Edit, before: Puzzle, after: Puzzle): Picture {
  const outline = ({ rules: { form }, isHex }: Puzzle) =>
    [form.rows, form.columns, form.states, isHex].join();
  if ("game" in change || outline(before) !== outline(after)) return { ...picture, known: "shape" };
  if (!("lights" in change) || !picture.reading) return picture;
  const [spots, cells] = [picture.reading.rows.flat(), new Set(change.lights.cells)];
  const set = after.rules.layout().places.flatMap(({ cell }, place) => {
    const spot = spots[place];
    return spot && cells.has(cell) ? [{ ...spot, state: after.lights[cell - 1] ?? 0 }] : [];
  });
  const others = picture.corrections.filter((old) => !set.some((spot) => isAt(old, spot)));
  return withReading({ ...picture, corrections: [...others, ...set] }, picture.reading);
}

/** The picture with this reading, corrected. */
export function withReading(picture: Picture, reading: Reading): Picture {
  const corrected = withSpots(reading, (spot) => {
    const state = picture.corrections.findLast((correction) => isAt(correction, spot))?.state;
    return state === undefined ? spot : { ...spot, state, isDoubtful: false };
  });
  const hasDoubtful = corrected.rows.flat().some((spot) => spot?.isDoubtful);
  const doubts = reading.doubts.filter(({ kind }) => kind !== "cells" || hasDoubtful);
  const areLooksSure = doubts.every(({ kind }) => kind !== "looks" && kind !== "states");
  const looks = areLooksSure ? reading.looks : picture.looks;
  return { ...picture, looks, reading: { ...corrected, doubts }, failure: undefined };
}

/** The picture once the user has said that it was read rightly in this respect. */
export function settled(picture: Picture, kind: Doubt["kind"]): Picture {
  const { reading } = picture;
  if (!reading) return picture;
  return withReading(picture, { ...reading, doubts: reading.doubts.filter((doubt) => doubt.kind !== kind) });
}

/** The picture with two states exchanged. `swap` gives the other of the two, and leaves the rest. */
export function swapped(picture: Picture, swap: (state: number) => number): Picture {
  const { reading, corrections } = picture;
  if (!reading) return picture;
  const restated = (spot: Spot) => ({ ...spot, state: swap(spot.state) });
  const looks = reading.looks.map((colour, state) => reading.looks[swap(state)] ?? colour);
  return {
    ...picture,
    looks,
    corrections: corrections.map(restated),
    reading: { ...withSpots(reading, restated), looks },
  };
}

function withSpots(reading: Reading, change: (spot: Spot) => Spot): Reading {
  return { ...reading, rows: reading.rows.map((row) => Array.from(row, (spot) => spot && change(spot))) };
}

function isAt({ x, y }: Spot, spot: Spot): boolean {
  return Math.hypot(x - spot.x, y - spot.y) < spot.radius;
}
