import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Layout, Place } from "../editor/types";
import { cursor } from "../state/view";
import { Canvas } from "./Canvas";
import { Key } from "./Key";
import { Path } from "./Path";
import { placeTowards, placeUnder } from "./places";
import { type Gestures, listenToPointers, type Surface } from "./pointer";
import { Rulers } from "./Rulers";
import { isLettered, type Scene } from "./scene";
import type { Viewport } from "./viewport";

/** A board with more places is a canvas, and only its cursor is a key. */
export const MOST_KEYS = 900;

/** A click this soon after a pointer lifted, in milliseconds, is that pointer's own. */
const ECHO = 1000;

interface BoardProps {
  layout: Layout;
  scene: Scene;
  viewport: Viewport;
  gestures: Gestures;
  /** Hears a character typed on a place, and returns whether it was taken. */
  onType?: (character: string, place: number) => boolean;
  /** What lies under the cells, in place of their faces. */
  backdrop?: ComponentChildren;
}

/** Shows a scene on a layout, and reports what is done to it. */
export function Board({ layout, scene, viewport, gestures, onType, backdrop }: BoardProps): JSX.Element {
  const { places } = layout;
  const { pitch } = viewport;
  const element = useRef<HTMLDivElement>(null);
  const isReachable = (place: Place | undefined) =>
    place !== undefined && (place.cell > 0 || scene.showsHoles === true);
  const at = isReachable(places[cursor.value]) ? cursor.value : places.findIndex(isReachable);

  const surface: Surface = {
    gestures,
    pitch,
    moveCursor: (place) => (cursor.value = place),
    placeAt(x, y) {
      const corner = element.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
      const index = placeUnder(layout, (x - corner.x) / pitch, (y - corner.y) / pitch);
      return index !== undefined && isReachable(places[index]) ? index : undefined;
    },
  };
  const latest = useRef(surface);
  latest.current = surface;
  useLayoutEffect(() => {
    const listening = new AbortController();
    if (element.current) listenToPointers(element.current, () => latest.current, listening.signal);
    return () => listening.abort();
  }, []);

  // While the focus is on the board, it follows the cursor. The view follows only the keyboard.
  const isKeyed = useRef(false);
  useLayoutEffect(() => {
    const key = element.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (element.current?.contains(document.activeElement)) key?.focus({ preventScroll: true });
    if (isKeyed.current) key?.scrollIntoView({ block: "nearest", inline: "nearest" });
    isKeyed.current = false;
  });

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const following = () => places.findIndex((place, index) => index > at && isReachable(place));
    const isTyped = event.key.length === 1 && !event.repeat && onType?.(event.key, at);
    const next = isTyped ? Math.max(at, following()) : placeTowards(layout, at, event.key, isReachable);
    if (next === undefined) return;
    event.preventDefault();
    isKeyed.current = next !== at;
    cursor.value = next;
  };

  // A click that no pointer led up to comes from a keyboard or a screen reader.
  const liftedAt = useRef(-Infinity);
  const onClick = ({ target, detail, timeStamp }: MouseEvent) => {
    const place = placeOf(target);
    if (place === undefined || (detail > 0 && timeStamp - liftedAt.current < ECHO)) return;
    cursor.value = place;
    gestures.tap(cursor.value);
  };

  const isCanvas = places.length > MOST_KEYS;
  const keyAt = (place: Place, index: number) => (
    <Key place={place} index={index} scene={scene} isCursor={index === at} />
  );
  return (
    <div id="viewport" ref={viewport.ref} class={viewport.isZoomed ? "zoomed" : undefined}>
      <div class="sheet">
        {viewport.isZoomed && layout.faces.length === 0 && <Rulers layout={layout} pitch={pitch} />}
        <div
          id="board"
          ref={element}
          role="group"
          aria-label="Board"
          aria-describedby="tip"
          class={`${isLettered(scene.palette) ? "lettered" : ""} ${backdrop ? "photo" : ""} ${isCanvas ? "canvas" : ""}`}
          data-tile={layout.tile}
          data-turned={layout.isTurned}
          style={{ "--pitch": `${pitch}px`, "--width": layout.width, "--height": layout.height }}
          onKeyDown={onKeyDown}
          onClick={onClick}
          onFocusIn={({ target }) => (cursor.value = placeOf(target) ?? at)}
          onPointerUp={({ timeStamp }) => (liftedAt.current = timeStamp)}
        >
          {backdrop}
          {isCanvas && <Canvas layout={layout} scene={scene} pitch={pitch} />}
          {isCanvas ? places[at] && keyAt(places[at], at) : places.map(keyAt)}
          {scene.path && scene.path.length > 1 && <Path layout={layout} cells={scene.path} />}
          {layout.faces.map(({ name, x, y }) => (
            <span class="face-name" aria-hidden="true" style={{ "--x": x, "--y": y }}>
              <span>{name}</span>
            </span>
          ))}
        </div>
      </div>
    </div>
  );
}

function placeOf(target: EventTarget | null): number | undefined {
  const key = target instanceof Element ? target.closest<HTMLElement>(".key") : null;
  return key ? Number(key.dataset.place) : undefined;
}
