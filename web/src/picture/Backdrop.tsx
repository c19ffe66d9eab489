import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Crop } from "./photo";

/** A part of a picture, stretched over its parent. */
export function Backdrop({ image, crop }: { image: HTMLCanvasElement; crop: Crop }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { x, y, width, height } = crop;
  useLayoutEffect(() => {
    if (!canvas.current) return;
    Object.assign(canvas.current, { width, height });
    canvas.current.getContext("2d")?.drawImage(image, -x, -y);
  }, [image, x, y, width, height]);
  return <canvas ref={canvas} class="backdrop" />;
}
