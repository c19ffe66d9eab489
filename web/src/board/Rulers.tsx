import type { JSX } from "preact";
import type { Layout } from "../editor/types";

/** A number needs this many CSS pixels. */
const ROOM = 22;

/** Row and column numbers, which stay in sight while a zoomed board scrolls. */
export function Rulers({ layout, pitch }: { layout: Layout; pitch: number }): JSX.Element {
  const every = [1, 2, 5, 10].find((step) => step * pitch >= ROOM) ?? 20;
  const rows = layout.places.filter(({ column, row }) => column === 1 && row % every === 0);
  // Where rows are offset, a column's number depends on its row.
  const columns = layout.places.filter(
    ({ row, column }) => row === 1 && column % every === 0 && layout.tile === "square",
  );
  return (
    <>
      <div class="ruler columns" aria-hidden="true">
        {columns.map(({ x, column }) => (
          <span style={{ left: `${x * pitch}px` }}>{column}</span>
        ))}
      </div>
      <div class="ruler rows" aria-hidden="true">
        {rows.map(({ y, row }) => (
          <span style={{ top: `${y * pitch}px` }}>{row}</span>
        ))}
      </div>
    </>
  );
}
