/** The part of the address after `#`: the rule options by their long names, `board` and `mode`. */

import { Puzzle } from "../pkg/unlit_wasm";
import { rulesOf } from "./rules";

export const MODES = ["solve", "play"] as const;
export type ModeName = (typeof MODES)[number];

export type Keys = [name: string, value: string][];

/** The most characters in a link or a paste. */
export const MAX_TEXT = 1_000_000;

export interface Link {
  puzzle: Puzzle;
  mode: ModeName;
  hasBoard: boolean;
}

export function readLink(fragment: string): Link {
  if (fragment.length > MAX_TEXT)
    throw new Error(`it is over ${MAX_TEXT.toLocaleString("en")} characters long`);
  const keys = new URLSearchParams(fragment);
  const mode = MODES.find((name) => name === (keys.get("mode") ?? "solve"));
  if (!mode) throw new Error("the mode must be solve or play");
  keys.delete("mode");
  return { puzzle: openKeys([...keys]), mode, hasBoard: keys.has("board") };
}

export function writeLink(puzzle: Puzzle, mode: ModeName): string {
  const keys: Keys = [...(mode === "solve" ? [] : ([["mode", mode]] satisfies Keys)), ...keysOf(puzzle)];
  // Drawings stay readable: these characters are safe in a fragment.
  const encode = (value: string) =>
    encodeURIComponent(value)
      .replace(/%(2F|2C|3F|3A)/g, decodeURIComponent)
      .replaceAll("%20", "+");
  return keys.map(([name, value]) => `${name}=${encode(value)}`).join("&");
}

export function openKeys(keys: Keys): Puzzle {
  return Puzzle.open(
    keys.map(([name]) => name),
    keys.map(([, value]) => value),
  );
}

export function keysOf(puzzle: Puzzle): Keys {
  return [...ruleKeys(puzzle), ["board", puzzle.board()]];
}

/** A game's name if there is one, else an option for each part, else the whole rules file. */
function ruleKeys(puzzle: Puzzle): Keys {
  const game = puzzle.game();
  if (game !== undefined) return [["game", game]];
  const { wiring, graph, ...parts } = rulesOf(puzzle);
  const lists = wiring?.filter((button) => Array.isArray(button)) ?? [];
  if (graph || (wiring && (lists.length < wiring.length || lists.length === 0)))
    return [["rules", puzzle.rules()]];
  const keys: Keys = Object.entries(parts)
    .filter(([name]) => name !== "version")
    .map(([name, value]) => [name, String(value)]);
  return wiring ? [...keys, ["wiring", lists.map((cells) => cells.join(",") || "-").join(" ")]] : keys;
}
