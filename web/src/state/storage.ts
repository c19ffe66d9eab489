/** What the page keeps on the device. Where storage is refused or full, it lasts as long as the page. */

import { Puzzle } from "../editor/puzzle";
import type { Move } from "../editor/types";

export interface SavedGame {
  link: string;
  moves: Move[];
  par?: number;
}

/**
 * `document` is the one that was open last, of which earlier releases kept only the link, as `last`. `games` has the
 * latest first. `tab` is for one tab alone.
 */
type Key = "theme" | "document" | "last" | "games" | "tab";

const MOST_GAMES = 20;

const storageFor = (key: Key) => (key === "tab" ? sessionStorage : localStorage);

export function load(key: Key): string | undefined {
  try {
    return storageFor(key).getItem(`unlit-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Where there is no room, what was stored stays. But a tab's older history must not pass for its present one. */
export function store(key: Key, value: string): void {
  try {
    if (key === "tab") sessionStorage.removeItem("unlit-tab");
    storageFor(key).setItem(`unlit-${key}`, value);
  } catch {
    // Nothing depends on it.
  }
}

/** A value that was stored as JSON, with its puzzles opened again. */
export function loadValue(key: Key): unknown {
  const opened = new Map<string, Puzzle>();
  const revive = (_: string, value: { $link?: string } | null) => {
    const link = value?.$link;
    if (link !== undefined && !opened.has(link)) opened.set(link, Puzzle.open(link));
    return link === undefined ? (value ?? undefined) : opened.get(link);
  };
  try {
    return JSON.parse(load(key) ?? "null", revive);
  } catch {
    return undefined;
  }
}

function savedGames(): SavedGame[] {
  const games = loadValue("games");
  return Array.isArray(games) ? (games as SavedGame[]) : [];
}

/** A game is known by its link, which an earlier release may have spelt otherwise. */
export function respellGames(): void {
  const respelt = (game: SavedGame) => {
    try {
      return { ...game, link: Puzzle.open(game.link).link };
    } catch {
      return game;
    }
  };
  store("games", JSON.stringify(savedGames().map(respelt)));
}

/** The game that was left on a puzzle, if its moves are legal. */
export function savedGame(puzzle: Puzzle): SavedGame | undefined {
  try {
    const game = savedGames().find(({ link }) => link === puzzle.link);
    if (game) puzzle.after(game.moves);
    return game;
  } catch {
    return undefined;
  }
}

export function saveGame(game: SavedGame): void {
  const others = savedGames().filter(({ link }) => link !== game.link);
  store("games", JSON.stringify([game, ...others].slice(0, MOST_GAMES)));
}
