/** Keeps the part of the address after `#` in step with the page: the puzzle's keys, and `mode`. */

import { batch, computed, effect } from "@preact/signals";
import { Puzzle } from "../editor/puzzle";
import { deal } from "../search/dealer";
import { messageOf, sentence } from "../words";
import { type Gesture, gesture, leaveAnswer, open, puzzle } from "./document";
import { tell } from "./notice";
import { store } from "./storage";
import { lesson, mode, MODES, screen } from "./view";

export const EXAMPLE = "game=classic&board=11111/11011/00000/11111/01010";

/** The most characters in a link or a paste. */
export const MAX_TEXT = 1_000_000;

/** Safari throws after 100 changes of address in 30 seconds. So after a burst, they come at a slower pace. */
const PACE = { window: 30_000, burst: 40, interval: 600 };

export const link = computed(() =>
  screen.value === "puzzle" ? (mode.value === "play" ? "mode=play&" : "") + puzzle.value.link : "",
);

/** What the address stands for, though a link from elsewhere may spell it otherwise. */
let written = "";
let writtenBy: Gesture | undefined;
let recentWrites: number[] = [];
let timer: number | undefined;

/** Opens a link, and throws if it makes no sense. */
export function openLink(fragment: string, by?: Gesture): void {
  if (fragment.length > MAX_TEXT)
    throw new Error(`it is over ${MAX_TEXT.toLocaleString("en")} characters long`);
  const keys = new URLSearchParams(fragment);
  const wanted = MODES.find((name) => name === (keys.get("mode") ?? "solve"));
  if (!wanted) throw new Error("the mode must be solve or play");
  keys.delete("mode");
  const linked = Puzzle.open([...keys]);
  batch(() => {
    leaveAnswer();
    if (linked.link !== puzzle.value.link || screen.value !== "puzzle") open(linked, {}, by);
    mode.value = wanted;
    lesson.value = undefined;
  });
  if (wanted === "play" && !keys.has("board")) void deal(by);
}

function follow(): void {
  clearTimeout(timer);
  timer = undefined;
  // A board that is dealt for this link takes its place, so that Back does not deal again.
  writtenBy = {};
  batch(() => {
    try {
      if (location.hash.length > 1) openLink(location.hash.slice(1), writtenBy);
      else screen.value = "start";
    } catch (error) {
      screen.value = "start";
      tell(sentence(`this link cannot be opened: ${messageOf(error)}`));
    }
    written = link.value;
  });
}

function write(): void {
  timer = undefined;
  if (link.value === written) return;
  const isAmendment =
    gesture.value !== undefined && gesture.value === writtenBy && isSameMode(link.value, written);
  history[isAmendment ? "replaceState" : "pushState"](null, "", `#${link.value}`);
  [written, writtenBy] = [link.value, gesture.value];
  recentWrites.push(performance.now());
}

function isSameMode(...links: string[]): boolean {
  return links.every(Boolean) && new Set(links.map((text) => text.startsWith("mode="))).size === 1;
}

export function followAddress(): void {
  addEventListener("hashchange", follow);
  follow();
  effect(() => {
    if (link.value) store("last", link.value);
    if (link.value === written || timer !== undefined) return;
    recentWrites = recentWrites.filter((time) => time > performance.now() - PACE.window);
    if (recentWrites.length < PACE.burst) write();
    else timer = window.setTimeout(write, PACE.interval);
  });
}

export async function copyLink(): Promise<void> {
  const address = new URL(`#${link.value}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    tell("Link copied. It holds the rules and the board, and no moves.");
  } catch {
    tell("Copy the link from the address bar. It holds the rules and the board, and no moves.");
  }
}
