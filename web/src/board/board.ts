import type { Layout, Place } from "../../pkg/unlit_wasm";
import { button, element, enable, make } from "../dom";
import { Bitmap } from "./bitmap";
import { Key } from "./key";
import { type Gestures, listenToPointer, type Surface } from "./pointer";
import type { Scene } from "./scene";

/** A board with more places is a bitmap, and only its cursor is a key. */
const MOST_KEYS = 900;
/** In CSS pixels. Cells smaller than a fingertip can be zoomed. */
const LARGEST_PITCH = 170;
const FINGERTIP = 24;

const ARROWS: Partial<Record<string, [down: number, right: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Shows a scene on a layout, and reports what is done to it. */
export class Board implements Surface {
  gestures: Gestures | undefined;
  pitch = 0;
  private readonly element = element("board");
  private readonly viewport = element("viewport");
  private readonly bitmap = new Bitmap(make("canvas", ""));
  private readonly zoomIn = button("zoom-in", () => this.zoomBy(2));
  private readonly zoomOut = button("zoom-out", () => this.zoomBy(1 / 2));
  private keys: Key[] = [];
  private layout?: Layout;
  private scene?: Scene;
  private cursor = 0;
  private zoom = 1;

  constructor() {
    listenToPointer(this.element, this);
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    let liftedAt = -Infinity;
    this.element.addEventListener("pointerup", (event) => (liftedAt = event.timeStamp));
    // A click that no pointer led up to comes from a keyboard or a screen reader.
    this.element.addEventListener("click", ({ target, detail, timeStamp }) => {
      const index = this.keys.findIndex((key) => target instanceof Node && key.element.contains(target));
      if (index < 0 || (detail > 0 && timeStamp - liftedAt < 1000)) return;
      if (!this.isBitmap) this.moveCursor(index);
      this.gestures?.tap(this.cursor);
      this.gestures?.lift?.();
    });
    addEventListener("resize", () => this.draw(this.fit()));
  }

  get scrolls(): boolean {
    return this.zoom > 1;
  }

  show(layout: Layout, scene: Scene): void {
    const old = this.layout;
    [this.layout, this.scene] = [layout, scene];
    if (layout !== old) {
      if (layout.places.length !== old?.places.length) this.rebuild();
      this.element.dataset.tile = layout.tile;
    }
    if (!this.isReachable(this.places[this.cursor]))
      this.cursor = this.places.findIndex((place) => this.isReachable(place));
    this.draw(layout === old ? this.pitch : this.fit());
  }

  placeAt(clientX: number, clientY: number): number | undefined {
    const corner = this.element.getBoundingClientRect();
    const [x, y] = [(clientX - corner.x) / this.pitch, (clientY - corner.y) / this.pitch];
    const index = this.nearest(
      (place) => (Math.abs(place.y - y) < 0.7 ? Math.hypot(place.x - x, place.y - y) : Infinity),
      0.72,
    );
    return index !== undefined && this.isReachable(this.places[index]) ? index : undefined;
  }

  moveCursor(index: number): void {
    this.cursor = index;
    this.drawKeys();
  }

  private get places(): Place[] {
    return this.layout?.places ?? [];
  }

  private get isBitmap(): boolean {
    return this.places.length > MOST_KEYS;
  }

  private isReachable(place: Place | undefined): boolean {
    return place !== undefined && (place.cell > 0 || this.scene?.showsHoles === true);
  }

  private nearest(distance: (place: Place) => number, within = Infinity): number | undefined {
    let [best, least]: [number | undefined, number] = [undefined, within];
    this.places.forEach((place, index) => {
      const far = distance(place);
      if (far < least) [best, least] = [index, far];
    });
    return best;
  }

  private rebuild(): void {
    this.keys = Array.from({ length: this.isBitmap ? 1 : this.places.length }, () => new Key());
    this.element.replaceChildren(
      ...(this.isBitmap ? [this.bitmap.canvas] : []),
      ...this.keys.map((key) => key.element),
    );
    [this.cursor, this.zoom] = [0, 1];
  }

  /** Sizes the board to its viewport, and returns the pitch. */
  private fit(): number {
    const { width, height } = this.layout ?? { width: 1, height: 1 };
    const room = Math.min(
      this.viewport.offsetWidth / width,
      parseFloat(getComputedStyle(this.viewport).maxHeight) / height,
      LARGEST_PITCH,
    );
    const pitch = Math.max(1, Math.floor(room * this.zoom * devicePixelRatio)) / devicePixelRatio;
    for (const [name, value] of Object.entries({ pitch: `${pitch}px`, width, height })) {
      this.element.style.setProperty(`--${name}`, String(value));
    }
    this.viewport.classList.toggle("zoomed", this.scrolls);
    element("zoom").hidden = room >= FINGERTIP && !this.scrolls;
    enable(this.zoomOut, this.scrolls);
    enable(this.zoomIn, pitch < 1.5 * FINGERTIP);
    return pitch;
  }

  private zoomBy(factor: number): void {
    if (factor > 1 ? this.pitch >= 1.5 * FINGERTIP : !this.scrolls) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.viewport;
    this.zoom *= factor;
    this.draw(this.fit());
    this.viewport.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  }

  private draw(pitch: number): void {
    this.pitch = pitch;
    if (this.isBitmap && this.layout && this.scene) this.bitmap.show(this.layout, this.scene, pitch);
    this.drawKeys();
  }

  private drawKeys(): void {
    this.keys.forEach((key, slot) => {
      const index = this.isBitmap ? this.cursor : slot;
      const place = this.places[index];
      if (place && this.scene) key.show(place, this.scene);
      key.element.tabIndex = index === this.cursor ? 0 : -1;
    });
  }

  private onKey(event: KeyboardEvent): void {
    const [arrow, from] = [ARROWS[event.key], this.places[this.cursor]];
    if (event.altKey || event.ctrlKey || event.metaKey || !from) return;
    if (event.key.toLowerCase() === "h") this.gestures?.hold?.(this.cursor);
    if (!arrow) return;
    event.preventDefault();
    const [down, right] = arrow;
    const next = this.nearest((place) => {
      const isAhead = down
        ? (place.row - from.row) * down > 0
        : place.row === from.row && (place.x - from.x) * right > 0;
      return isAhead && this.isReachable(place)
        ? 2 * Math.abs(place.x - from.x) + Math.abs(place.y - from.y)
        : Infinity;
    });
    this.moveCursor(next ?? this.cursor);
    const key = this.keys[this.isBitmap ? 0 : this.cursor]?.element;
    key?.focus({ preventScroll: true });
    key?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
