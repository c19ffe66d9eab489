import type { JSX } from "preact";
import type { Layout, Lever } from "../editor/types";
import { form, rules } from "../state/document";

/** On the Orbix, lights that are further apart than this meet round the back. */
const FURTHEST = 2.6;

/** A small figure of how the faces or the rings of a solid join, which its board cannot show. */
export function Joins(): JSX.Element | null {
  const { game } = form.value;
  if (game !== "cube" && game !== "orbix") return null;
  const layout = rules.value.layout();
  return (
    <figure class="card joins">
      <svg viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
        {game === "cube" ? net(layout) : web(layout, rules.value.levers)}
      </svg>
      <figcaption class="note">
        {game === "cube"
          ? "The faces fold into a cube like this, each the same way up as on the board."
          : "The lines join neighbours. Each ring of five goes on round the back."}
      </figcaption>
    </figure>
  );
}

function net({ faces }: Layout): JSX.Element[] {
  return faces.map(({ name, x, y }) => (
    <>
      <rect x={x - 1.6} y={y} width={3.2} height={3.5} />
      <text x={x} y={y + 2}>
        {name}
      </text>
    </>
  ));
}

function web({ places }: Layout, levers: Lever[]): JSX.Element[] {
  const lines = places.flatMap((from) =>
    (levers[from.cell - 1]?.changes ?? []).flatMap(([cell]) => {
      const to = places[cell - 1] ?? from;
      return Math.hypot(to.x - from.x, to.y - from.y) < FURTHEST
        ? [`M${from.x} ${from.y}L${to.x} ${to.y}`]
        : [];
    }),
  );
  return [<path d={lines.join("")} />, ...places.map(({ x, y }) => <circle cx={x} cy={y} r={0.22} />)];
}
