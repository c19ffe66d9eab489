import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { moveCorners } from "../state/scan";
import { pictureView } from "../state/view";
import { Backdrop } from "./Backdrop";
import type { Picture } from "./picture";
import type { Point } from "./reader";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** An arrow key moves a corner by this share of the picture. */
const NUDGE = 0.01;

/** The whole picture with the lattice over it, and a handle on the centre of each corner cell. */
export function Corners({ image, picture }: { image: HTMLCanvasElement; picture: Picture }): JSX.Element {
  const { reading, corners: given } = picture;
  const { width, height } = image;
  const frame = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<Point[]>();
  const quarters = [1, 3, 3, 1].map((across, index): Point => [
    (across * width) / 4,
    ((index < 2 ? 1 : 3) * height) / 4,
  ]);
  const corners = dragged ?? given ?? reading?.corners ?? quarters;

  const within = (value: number, side: number) => Math.min(Math.max(value, 0), side - 1);
  const moved = (index: number, x: number, y: number) =>
    corners.with(index, [within(x, width), within(y, height)]);
  const onPointerMove = (index: number, { clientX, clientY }: PointerEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (dragged && box)
      setDragged(
        moved(index, ((clientX - box.x) / box.width) * width, ((clientY - box.y) / box.height) * height),
      );
  };
  const onKeyDown = (index: number, [x, y]: Point, event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    moveCorners(moved(index, x + arrow[0] * NUDGE * width, y + arrow[1] * NUDGE * height));
  };
  const drop = () => {
    if (dragged) moveCorners(dragged);
    setDragged(undefined);
  };
  return (
    <div class="corners">
      <div ref={frame} style={{ "--aspect": width / height }}>
        <Backdrop image={image} crop={{ x: 0, y: 0, width, height }} />
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          <polygon points={corners.join(" ")} />
          {!dragged &&
            reading?.rows
              .flat()
              .map((spot) => spot && <circle cx={spot.x} cy={spot.y} r={spot.radius / 2} />)}
        </svg>
        {corners.map((corner, index) => (
          <button
            class="handle"
            aria-label={`${NAMES[index] ?? ""} corner`}
            style={{ left: `${(100 * corner[0]) / width}%`, top: `${(100 * corner[1]) / height}%` }}
            onPointerDown={({ currentTarget, pointerId }) => {
              currentTarget.setPointerCapture(pointerId);
              setDragged(corners);
              pictureView.value = "corners";
            }}
            onPointerMove={(event) => onPointerMove(index, event)}
            onPointerUp={drop}
            onPointerCancel={() => setDragged(undefined)}
            onKeyDown={(event) => onKeyDown(index, corner, event)}
          />
        ))}
      </div>
    </div>
  );
}
