import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Layout } from "../editor/types";
import { Bitmap } from "./bitmap";
import type { Scene } from "./scene";

interface CanvasProps {
  layout: Layout;
  scene: Scene;
  pitch: number;
}

/** A scene as one picture: a board with too many cells for buttons, a goal, or a thumbnail. */
export function Canvas({ layout, scene, pitch }: CanvasProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const bitmap = useRef<Bitmap | undefined>(undefined);
  useLayoutEffect(() => {
    if (canvas.current) (bitmap.current ??= new Bitmap(canvas.current)).show(layout, scene, pitch);
  });
  return (
    <canvas
      ref={canvas}
      style={{ width: `${layout.width * pitch}px`, height: `${layout.height * pitch}px` }}
    />
  );
}
