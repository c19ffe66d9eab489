/** What the page keeps on the device. Where storage is refused or full, it lasts as long as the page. */

import { Puzzle } from "../editor/puzzle";
import type { Move } from "../editor/types";

export interface SavedGame {
  link: string;
  moves: Move[];
  par?: number;
}

interface Stored {
  theme: string;
  /** The link of the puzzle that was open last. */
  last: string;
  /** As JSON, the latest first. */
  games: string;
}

const MOST_GAMES = 20;

export function load(key: keyof Stored): string | undefined {
  try {
    return localStorage.getItem(`unlit-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(key: keyof Stored, value: string): void {
  try {
    localStorage.setItem(`unlit-${key}`, value);
  } catch {
    // Nothing depends on it.
  }
}

function savedGames(): SavedGame[] {
  try {
    return Array.from(JSON.parse(load("games") ?? "[]") as SavedGame[]);
  } catch {
    return [];
  }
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

export function savedGame(link: string): SavedGame | undefined {
  return savedGames().find((game) => game.link === link);
}

export function saveGame(game: SavedGame): void {
  const others = savedGames().filter(({ link }) => link !== game.link);
  store("games", JSON.stringify([game, ...others].slice(0, MOST_GAMES)));
}
