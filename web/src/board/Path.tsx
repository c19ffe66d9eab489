import type { JSX } from "preact";
import type { Layout, Place } from "../editor/types";

/** In cells: how far an arrow keeps from the centres, where the marks are, and to the right of the way back. */
const CLEARANCE = 0.35;
const ASIDE = 0.1;
const HEAD = 0.09;

/** A longer step goes over an edge or along a whole row, where a line would mislead. */
const LONGEST = 2.5;

/** A walk over these cells, as an arrow for each step. */
export function Path({
  layout: { width, height, places },
  cells,
}: {
  layout: Layout;
  cells: number[];
}): JSX.Element {
  const placeOf = new Map(places.map((place) => [place.cell, place]));
  const arrows = new Set(
    cells.slice(1).map((cell, turn) => arrow(placeOf.get(cells[turn] ?? cell), placeOf.get(cell))),
  );
  const d = [...arrows].join("");
  return (
    <svg class="path" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <path class="edge" d={d} />
      <path d={d} />
    </svg>
  );
}

function arrow(from: Place | undefined, to: Place | undefined): string {
  if (!from || !to) return "";
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length > LONGEST) return "";
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (along: number, aside = 0) =>
    `${from.x + x * along - y * (ASIDE + aside)} ${from.y + y * along + x * (ASIDE + aside)}`;
  const tip = length - CLEARANCE;
  return `M${at(CLEARANCE)}L${at(tip)}M${at(tip - HEAD, HEAD)}L${at(tip)}L${at(tip - HEAD, -HEAD)}`;
}
