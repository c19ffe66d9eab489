/** Turns a finger or a mouse into taps, drags and long presses. Places are indices into the layout. */

export interface Gestures {
  /** A tap, or the start of a drag. */
  tap: (place: number) => void;
  /** The places that a drag has just crossed. Without it, a tap counts when the finger lifts. */
  drag?: (places: number[]) => void;
  /** The end of a tap or a drag. */
  lift?: () => void;
  hold?: (place: number) => void;
}

export interface Surface {
  gestures: Gestures | undefined;
  /** Whether a finger scrolls the board, and so cannot drag on it. */
  readonly scrolls: boolean;
  /** The distance between cells on the screen. */
  readonly pitch: number;
  placeAt: (x: number, y: number) => number | undefined;
  moveCursor: (place: number) => void;
}

const LONG_PRESS = 450;

export function listenToPointer(element: HTMLElement, surface: Surface): void {
  let isBusy = false;
  element.addEventListener("pointerdown", (down) => {
    const [{ gestures }, place] = [surface, surface.placeAt(down.clientX, down.clientY)];
    if (isBusy || !gestures || place === undefined) return;
    surface.moveCursor(place);
    if (down.button === 2) gestures.hold?.(place);
    if (down.button !== 0) return;

    const drags = gestures.drag && !(surface.scrolls && down.pointerType === "touch");
    const stroke = (drags ? startDrag : startPress)(surface, gestures, place, down);
    const listening = new AbortController();
    const on = (type: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void) => {
      const listener = (event: PointerEvent) => {
        if (event.pointerId === down.pointerId) act(event);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    const end = (event: PointerEvent) => {
      listening.abort();
      isBusy = false;
      stroke.end(event.type === "pointerup");
    };
    isBusy = true;
    on("pointermove", stroke.move);
    on("pointerup", end);
    on("pointercancel", end);
  });
  element.addEventListener("contextmenu", (event) => {
    if (surface.gestures?.hold) event.preventDefault();
  });
}

interface Stroke {
  move: (event: PointerEvent) => void;
  end: (isLifted: boolean) => void;
}

function startDrag(surface: Surface, gestures: Gestures, first: number, down: PointerEvent): Stroke {
  const seen = new Set([first]);
  let [x, y] = [down.clientX, down.clientY];
  gestures.tap(first);
  return {
    move({ clientX, clientY }) {
      // A quick hand skips cells between two events, so the line between them is walked.
      const steps = Math.ceil((2 * Math.hypot(clientX - x, clientY - y)) / surface.pitch);
      const crossed = [];
      for (let step = 1; step <= steps; step++) {
        const place = surface.placeAt(x + ((clientX - x) * step) / steps, y + ((clientY - y) * step) / steps);
        if (place === undefined || seen.has(place)) continue;
        seen.add(place);
        crossed.push(place);
      }
      [x, y] = [clientX, clientY];
      if (crossed.length > 0) gestures.drag?.(crossed);
    },
    end: () => gestures.lift?.(),
  };
}

function startPress(surface: Surface, gestures: Gestures, place: number): Stroke {
  let isTap = true;
  const hold = () => {
    if (!isTap || !gestures.hold) return;
    isTap = false;
    gestures.hold(place);
  };
  const timer = setTimeout(hold, LONG_PRESS);
  return {
    move({ clientX, clientY }) {
      isTap &&= surface.placeAt(clientX, clientY) === place;
    },
    end(isLifted) {
      clearTimeout(timer);
      if (!isTap || !isLifted) return;
      gestures.tap(place);
      gestures.lift?.();
    },
  };
}
