/** The user's own picture, as the ground for a board. */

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
  image: HTMLCanvasElement;
  /** One for each cell. */
  spots: Spot[];
  /** The usual distance between neighbouring cells. */
  pitch: number;
  /** The board with a margin. */
  crop: Crop;
}

/** From the outermost centres to the edge of the crop, in cells. */
const MARGIN = 0.6;

export function photoOf(image: HTMLCanvasElement, { rows }: Reading): Photo {
  const spots = rows.flat().filter((spot) => spot !== undefined);
  const steps = spots
    .slice(1)
    .map((spot, index) => Math.hypot(spot.x - (spots[index]?.x ?? 0), spot.y - (spots[index]?.y ?? 0)));
  // Most cells follow a neighbour. The steps to a new row or over a hole are longer, and fewer.
  const pitch = steps.sort((a, b) => a - b)[Math.floor(steps.length / 3)] ?? image.width;
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN * pitch, Math.min(...ys) - MARGIN * pitch];
  const crop = {
    x,
    y,
    width: Math.max(...xs) + MARGIN * pitch - x,
    height: Math.max(...ys) + MARGIN * pitch - y,
  };
  return { image, spots, pitch, crop };
}

/** The same places, moved to where their cells are in the picture. Holes go out of sight. */
export function layoutOn(
  { spots, pitch, crop }: Photo,
  { tile, places }: Pick<Layout, "tile" | "places">,
): Layout {
  const moved = places.map((place) => {
    const spot = spots[place.cell - 1];
    return { ...place, x: spot ? (spot.x - crop.x) / pitch : -4, y: spot ? (spot.y - crop.y) / pitch : -4 };
  });
  return { tile, width: crop.width / pitch, height: crop.height / pitch, places: moved, faces: [] };
}
