/** JavaScript's values as the text that the engine reads. What text cannot hold is refused. */

import type { Board } from "./types.js";

export function shown(value: unknown): string {
  return typeof value === "string" ? `"${value}"` : String(value);
}

export function boardText(board: Board): string {
  return typeof board === "string"
    ? board
    : JSON.stringify(plain(board), (_, cell: unknown) => (typeof cell === "boolean" ? Number(cell) : cell));
}

export function movesText(moves: readonly unknown[]): string {
  return wordsOf(moves, "move").join(" ");
}

/** A value as the command's flag would give it. */
export function optionText(key: string, given: unknown): string {
  const value = plain(given);
  if (key === "size" && typeof value === "number") return `${value}x${value}`;
  if (!Array.isArray(value)) return typeof value === "string" ? value : JSON.stringify(value);
  const hasRows = value.some((item) => Array.isArray(item) || typeof item === "string");
  switch (key) {
    case "size":
      return value.join("x");
    case "wiring":
    case "graph":
      return JSON.stringify(value);
    case "shape":
    case "pattern":
    case "goal":
      return hasRows ? value.map(rowText).join("/") : rowText(value);
    case "locked":
      return value.some(Array.isArray) ? value.map(rowText).join("/") : value.join(",");
    default:
      return wordsOf(value, "symbol").join(",");
  }
}

/** Any collection as arrays and objects. JSON alone would make a set empty, and a gap or NaN a hole. */
function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Map) return plain(Object.fromEntries(value));
  if (!(Symbol.iterator in value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
  return Array.from(value as Iterable<unknown>, (item) => {
    if (item === undefined || (typeof item === "number" && !Number.isFinite(item)))
      throw new Error(`a list has ${shown(item)} in it; off is 0, and a hole is null`);
    return plain(item);
  });
}

function wordsOf(items: readonly unknown[], noun: string): string[] {
  return items.map((item) => {
    const word = String(item);
    if (Array.isArray(item) || /[\s,]/.test(word))
      throw new Error(`a ${noun} is one number or word, not ${JSON.stringify(item)}`);
    return word;
  });
}

/** A comma after each cell keeps a lone 12 from being read as two. */
function rowText(row: unknown): string {
  return Array.isArray(row) ? row.map((cell) => `${cellText(cell)},`).join("") : String(row);
}

function cellText(cell: unknown): string {
  return cell === null ? "~" : typeof cell === "string" ? cell : String(Number(cell));
}
