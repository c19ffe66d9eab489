/**
 * Turns fingers and a mouse into taps, drags and long presses. Places are indices into the layout.
 *
 * A finger that moves belongs to the browser, which scrolls or zooms. So a touch counts only when it lifts, and
 * only a mouse drags.
 */

export interface Gestures {
  /** It may return the means to go on over the places that a drag crosses. */
  tap: (place: number) => ((places: number[]) => void) | undefined;
  drags?: boolean;
  hold?: (place: number) => void;
}

export interface Surface {
  gestures: Gestures;
  /** The distance between cells on the screen. */
  pitch: number;
  placeAt: (x: number, y: number) => number | undefined;
  moveCursor: (place: number) => void;
}

/** In milliseconds, and in CSS pixels. */
const LONG_PRESS = 450;
const SLOP = 10;

interface Stroke {
  /** It returns false if the pointer has turned out to be scrolling or pinching. */
  move: (event: PointerEvent) => boolean;
  lift: () => void;
  cancel: () => void;
}

/** Listens until `signal` aborts. Each pointer has a stroke of its own, so quick taps may overlap. */
export function listenToPointers(element: HTMLElement, surface: () => Surface, signal: AbortSignal): void {
  const strokes = new Map<number, Stroke>();
  const cancelAll = () => {
    strokes.forEach((stroke) => stroke.cancel());
    strokes.clear();
  };
  const onDown = (down: PointerEvent) => {
    const { gestures, placeAt, moveCursor } = surface();
    const place = placeAt(down.clientX, down.clientY);
    if (place === undefined) return;
    moveCursor(place);
    if (down.button === 2) gestures.hold?.(place);
    if (down.button !== 0) return;
    const start = gestures.drags && down.pointerType === "mouse" ? startDrag : startPress;
    strokes.set(down.pointerId, start(surface, place, down));
  };
  const onMove = (event: PointerEvent) => {
    // One finger of a pinch may stay still, so the other speaks for both.
    if (strokes.get(event.pointerId)?.move(event) === false) cancelAll();
  };
  const onUp = ({ pointerId }: PointerEvent) => {
    strokes.get(pointerId)?.lift();
    strokes.delete(pointerId);
  };
  const onMenu = (event: Event) => {
    if (surface().gestures.hold) event.preventDefault();
  };
  element.addEventListener("pointerdown", onDown, { signal });
  element.addEventListener("contextmenu", onMenu, { signal });
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onUp, { signal });
  addEventListener("pointercancel", cancelAll, { signal });
}

function startDrag(surface: () => Surface, first: number, down: PointerEvent): Stroke {
  const seen = new Set([first]);
  let [x, y] = [down.clientX, down.clientY];
  const drag = surface().gestures.tap(first);
  return {
    move({ clientX, clientY }) {
      // A quick hand skips cells between two events, so the line between them is walked.
      const { pitch, placeAt } = surface();
      const steps = Math.ceil((2 * Math.hypot(clientX - x, clientY - y)) / pitch);
      const crossed = [];
      for (let step = 1; step <= steps; step++) {
        const place = placeAt(x + ((clientX - x) * step) / steps, y + ((clientY - y) * step) / steps);
        if (place === undefined || seen.has(place)) continue;
        seen.add(place);
        crossed.push(place);
      }
      [x, y] = [clientX, clientY];
      if (crossed.length > 0) drag?.(crossed);
      return true;
    },
    lift: () => undefined,
    cancel: () => undefined,
  };
}

function startPress(surface: () => Surface, place: number, down: PointerEvent): Stroke {
  let isHeld = false;
  const timer = setTimeout(() => {
    const { hold } = surface().gestures;
    isHeld = hold !== undefined;
    hold?.(place);
  }, LONG_PRESS);
  return {
    move: ({ clientX, clientY }) => Math.hypot(clientX - down.clientX, clientY - down.clientY) <= SLOP,
    lift() {
      clearTimeout(timer);
      if (!isHeld) surface().gestures.tap(place);
    },
    cancel: () => clearTimeout(timer),
  };
}
