import type { Layout } from "../editor/types";
import { listMarks, lookOf, type Marks, type Palette, type Scene, stateAt, tagOf } from "./scene";

/** Phones refuse a canvas with much more than this many pixels a side. */
const MAX_PIXELS = 4000;
/** Below this many pixels a cell, marks are plain blots and nothing is written. */
const DETAIL = 14;

const COLOURS = {
  dark: "#2b2e4b",
  hole: "#0b0c18",
  ink: "#17182b",
  press: "#fff",
  reverse: "#ffd9a0",
  later: "#a9abc6",
  locked: "#a9abc6",
  wired: "#fff",
  suspect: "#ff5d8f",
  hold: "#6fe3ff",
  witness: "#ff5d8f",
  repair: "#7dffb2",
  changed: "#7dffb2",
  start: "#7dffb2",
  here: "#7dffb2",
};

/** A board on a canvas, for more cells than elements can keep up with. It redraws only the cells that changed. */
export class Bitmap {
  private readonly sprites = new Map<string, HTMLCanvasElement>();
  private looks: string[] = [];
  private pitch = 0;
  private layout?: Layout;
  private palette?: Palette;
  private showsHoles?: boolean;

  constructor(readonly canvas: HTMLCanvasElement) {}

  /** Draws with cells this many CSS pixels apart. */
  show(layout: Layout, scene: Scene, cssPitch: number): void {
    const most = MAX_PIXELS / Math.max(layout.width, layout.height);
    const pitch = Math.max(1, Math.round(Math.min(cssPitch * devicePixelRatio, most)));
    if (
      layout !== this.layout ||
      pitch !== this.pitch ||
      scene.palette !== this.palette ||
      scene.showsHoles !== this.showsHoles
    ) {
      this.showsHoles = scene.showsHoles;
      [this.layout, this.pitch, this.palette, this.looks] = [layout, pitch, scene.palette, []];
      this.sprites.clear();
      this.canvas.width = Math.ceil(layout.width * pitch);
      this.canvas.height = Math.ceil(layout.height * pitch);
    }
    const context = this.canvas.getContext("2d");
    layout.places.forEach((place, index) => {
      const [state, marks] = [stateAt(scene, place), scene.marks.get(place.cell)];
      if (state === undefined && !scene.showsHoles) return;
      const look = `${state ?? "hole"}${marks ? JSON.stringify(marks) : ""}`;
      if (look === this.looks[index]) return;
      this.looks[index] = look;
      const sprite = this.sprites.get(look) ?? drawSprite(layout.tile, pitch, state, scene.palette, marks);
      this.sprites.set(look, sprite);
      context?.drawImage(
        sprite,
        Math.round(place.x * pitch - sprite.width / 2),
        Math.round(place.y * pitch - sprite.height / 2),
      );
    });
  }
}

/** A tile covers all that was drawn on it before, as its marks stay inside it. */
function drawSprite(
  tile: Layout["tile"],
  pitch: number,
  state: number | undefined,
  palette: Palette,
  marks?: Marks,
): HTMLCanvasElement {
  const sprite = document.createElement("canvas");
  [sprite.width, sprite.height] = [pitch, tile === "hexagon" ? Math.ceil(pitch * 1.16) : pitch];
  const pen = sprite.getContext("2d");
  if (!pen) return sprite;
  const { text, hue } = state === undefined ? { text: "", hue: undefined } : lookOf(state, palette);
  const isLit = hue !== undefined;
  pen.fillStyle = isLit ? `hsl(${hue} 100% 60%)` : state === undefined ? COLOURS.hole : COLOURS.dark;
  const side = pitch < 5 ? pitch : pitch - Math.ceil(pitch / 14);
  if (tile === "square") {
    pen.roundRect(0, 0, side, side, pitch < DETAIL ? 0 : side / 5);
    pen.fill();
    pen.setTransform(side, 0, 0, side, side / 2, side / 2);
  } else {
    pen.setTransform(side, 0, 0, side, sprite.width / 2, sprite.height / 2);
    pen.fill(tile === "hexagon" ? polygon(6, 0.57) : polygon(24, 0.5));
  }

  for (const [mark] of listMarks(marks)) {
    const isFrame = mark === "witness" || mark === "suspect";
    const corners =
      { hold: 4, repair: 4, changed: 4, reverse: 3, start: 6, here: 6, locked: 5 }[mark as string] ?? 24;
    const shape = isFrame
      ? new Path2D("M-.38-.38h.76v.76h-.76z")
      : polygon(corners, mark === "later" ? 0.1 : 0.3);
    pen.fillStyle = pen.strokeStyle = isLit && mark !== "repair" ? COLOURS.ink : COLOURS[mark];
    pen.lineWidth = 0.12;
    if (["repair", "wired", "later", "locked"].includes(mark) || (pitch < DETAIL && !isFrame))
      pen.fill(shape);
    else pen.stroke(shape);
  }
  if (pitch >= DETAIL && state !== undefined) {
    pen.scale(0.01, 0.01);
    [pen.font, pen.textAlign, pen.textBaseline] = ["bold 36px system-ui", "center", "middle"];
    pen.fillStyle = isLit ? COLOURS.ink : "#fff";
    pen.fillText(tagOf(marks).join(" ") || text, 0, 2, 50);
  }
  return sprite;
}

/** A regular polygon with a corner at the top. */
function polygon(corners: number, radius: number): Path2D {
  const path = new Path2D();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * corner) / corners;
    path.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
  path.closePath();
  return path;
}
