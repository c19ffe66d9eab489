/** Fits a board to its viewport, zooms it, and scrolls it. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Layout, Place } from "../editor/types";

/** In CSS pixels. Cells smaller than a fingertip can be zoomed. */
const LARGEST_PITCH = 170;
const FINGERTIP = 28;

export interface Viewport {
  ref: RefObject<HTMLDivElement | null>;
  pitch: number;
  isZoomed: boolean;
  canZoomIn: boolean;
  isZoomable: boolean;
  zoomBy: (factor: number) => void;
}

/** `followed` is a place to keep in sight. */
export function useViewport({ width, height }: Layout, followed: Place | undefined): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const [zoomed, setZoomed] = useState({ zoom: 1, width, height });
  const zoom = zoomed.width === width && zoomed.height === height ? zoomed.zoom : 1;
  const fit = Math.min(room.width / width, room.height / height, LARGEST_PITCH);
  const pitch = Math.max(1, Math.floor(fit * zoom * devicePixelRatio)) / devicePixelRatio;

  useLayoutEffect(() => {
    const viewport = ref.current;
    if (!viewport) return;
    const measure = () => setRoom({ width: viewport.offsetWidth, height: viewport.offsetHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(viewport, { box: "border-box" });
    measure();
    return () => observer.disconnect();
  }, []);

  // The middle of the view, in cells, stays where it is through a zoom.
  const middle = useRef({ x: 0, y: 0 });
  const zoomBy = (factor: number) => {
    const { scrollLeft = 0, scrollTop = 0 } = ref.current ?? {};
    middle.current = { x: (scrollLeft + room.width / 2) / pitch, y: (scrollTop + room.height / 2) / pitch };
    setZoomed({ zoom: zoom * factor, width, height });
  };
  const centre = ({ x, y }: { x: number; y: number }) =>
    ref.current?.scrollTo(x * pitch - room.width / 2, y * pitch - room.height / 2);
  useLayoutEffect(() => centre(middle.current), [zoom]);
  useLayoutEffect(() => {
    if (!followed || !ref.current) return;
    const [x, y] = [followed.x * pitch - ref.current.scrollLeft, followed.y * pitch - ref.current.scrollTop];
    if (x < pitch || y < pitch || x > room.width - 2 * pitch || y > room.height - 2 * pitch) centre(followed);
  }, [followed, zoom]);

  return {
    ref,
    pitch,
    isZoomed: zoom > 1,
    canZoomIn: pitch < 1.3 * FINGERTIP,
    isZoomable: fit < FINGERTIP || zoom > 1,
    zoomBy,
  };
}
