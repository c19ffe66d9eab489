/** The picture reader. Import it with `import()`, so that it is fetched only when a picture comes. */

import init, { read } from "../../pkg/reader";
import address from "../../pkg/reader_bg.wasm?url";

export type Point = [x: number, y: number];

/** What is known before reading. With both a shape and corners, nothing is searched for. */
export interface Guide {
  /** Without it, the picture says how many there are. */
  states?: number;
  isHex?: boolean;
  shape?: boolean[][];
  corners?: Point[];
  /** A named game, which may know its looks. */
  game?: string;
  /** The colour of each state. */
  looks?: string[];
}

/** A cell in a picture, in pixels. */
export interface Spot {
  x: number;
  y: number;
  radius: number;
  state: number;
  isDoubtful: boolean;
}

export interface Reading {
  isHex: boolean;
  states: number;
  rows: (Spot | undefined)[][];
  /** The centres of the corner cells, clockwise from the top left. */
  corners: Point[];
  /** The colour of each state, and how many looks there are, gaps included. */
  looks: string[];
  lookCount: number;
  /** The gravest first. */
  doubts: Doubt[];
}

export interface Doubt {
  kind: "board" | "states" | "looks" | "cells";
  words: string;
}

export async function readBoard(image: HTMLCanvasElement, guide: Guide): Promise<Reading> {
  await init({ module_or_path: address });
  const { width, height } = image;
  const pixels = image.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
  return read(width, height, new Uint8Array(pixels), guide) as Reading;
}
