/** Where a board lies in the user's own picture. */

import type { Layout } from "../editor/types";
import type { Reading, Spot } from "./reader";

/** A part of a picture, in its pixels. */
export interface Crop {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Photo {
  /** One for each place, unless that is a hole. */
  spots: (Spot | undefined)[];
  /** The usual distance between neighbouring cells. */
  pitch: number;
  /** The board with a margin. */
  crop: Crop;
}

/** From the outermost centres to the edge of the crop, in cells. */
const MARGIN = 0.6;

export function photoOf(rows: Reading["rows"]): Photo {
  const spots = rows.flatMap((row) => Array.from(row));
  const cells = spots.filter((spot) => spot !== undefined);
  const steps = cells
    .slice(1)
    .map((spot, index) => Math.hypot(spot.x - (cells[index]?.x ?? 0), spot.y - (cells[index]?.y ?? 0)));
  // Most cells follow a neighbour. The steps to a new row or over a hole are longer, and fewer.
  const pitch = steps.sort((a, b) => a - b)[Math.floor(steps.length / 3)] ?? 2 * (cells[0]?.radius ?? 1);
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN * pitch, Math.min(...ys) - MARGIN * pitch];
  const crop = {
    x,
    y,
    width: Math.max(...xs) + MARGIN * pitch - x,
    height: Math.max(...ys) + MARGIN * pitch - y,
  };
  return { spots, pitch, crop };
}

/** Whether each cell of a layout is in the picture. */
export function covers({ spots }: Photo, { places }: Layout): boolean {
  return spots.length === places.length && places.every(({ cell }, place) => cell === 0 || spots[place]);
}

/** Hexagons that stand in columns are read a column a row. This shows and names them as the picture has them. */
export function turnedAs({ spots }: Photo, layout: Layout): Layout {
  const { tile, width, height, places } = layout;
  const second = places.findIndex(({ column }, place) => column > 1 && spots[place] && spots[place - 1]);
  const [from, to] = [spots[second - 1], spots[second]];
  if (tile !== "hexagon" || !from || !to || Math.abs(to.x - from.x) > Math.abs(to.y - from.y)) return layout;
  const turned = places.map(({ x, y, row, column, cell }) => ({
    x: y,
    y: x,
    row: column,
    column: row,
    cell,
  }));
  return { ...layout, width: height, height: width, places: turned, isTurned: true };
}

/** The same places, moved to where their cells are in the picture. Holes go out of sight. */
export function layoutOn({ spots, pitch, crop }: Photo, layout: Layout): Layout {
  // A spot's radius is half the distance between rows, and rows of hexagons nest.
  const fullRadius = (pitch / 2) * (layout.tile === "hexagon" ? Math.sqrt(3) / 2 : 1);
  const places = layout.places.map((place, index) => {
    const spot = spots[index];
    if (!spot) return { ...place, x: -4, y: -4 };
    const size = Math.min(1, spot.radius / fullRadius);
    return { ...place, x: (spot.x - crop.x) / pitch, y: (spot.y - crop.y) / pitch, size };
  });
  return { ...layout, width: crop.width / pitch, height: crop.height / pitch, places, faces: [] };
}
