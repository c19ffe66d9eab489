/**
 * Keeps the part of the address after `#` in step with the page: the puzzle's keys, and `mode`.
 *
 * Each step adds an entry to the browser's history, and an entry holds only its number. Back is Undo and Forward is
 * Redo, so the two cannot disagree.
 */

import { batch, computed } from "@preact/signals";
import { fixesOf, Puzzle } from "../editor/puzzle";
import { capitalised, messageOf, sentence } from "../words";
import { deal } from "./dealer";
import { canUndo, goToStart, open, puzzle, redo, screen, steps, undo } from "./document";
import { attempt, tell } from "./notice";

export const EXAMPLE = "game=classic&board=11111/11011/00000/11111/01010";

/** The most characters in a link or a paste. */
export const MAX_TEXT = 1_000_000;

/** Safari throws after 100 changes of address in 30 seconds. So after a burst, they come at a slower pace. */
const PACE = { window: 30_000, burst: 40, interval: 600 };

const PLAY = "mode=play&";

const link = computed(() =>
  screen.value === "start" ? "" : (screen.value === "play" ? PLAY : "") + puzzle.value.link,
);

/** The browser's present entry: its number, the steps that it covers, and the link that it stands for. */
let written = { entry: 0, steps: 0, link: "" };
let recentWrites: number[] = [];
let timer: number | undefined;

/** Opens a link, and throws if it makes no sense. */
export function openLink(fragment: string): void {
  if (fragment.length > MAX_TEXT)
    throw new Error(`it is over ${MAX_TEXT.toLocaleString("en")} characters long`);
  const keys = new URLSearchParams(fragment);
  const mode = keys.get("mode") ?? "solve";
  if (mode !== "solve" && mode !== "play") throw new Error("the mode must be solve or play");
  keys.delete("mode");
  // A board that is dealt for the link is part of its step.
  const opening = {};
  open({ screen: mode, puzzle: Puzzle.open([...keys]) }, opening);
  if (mode === "play" && !keys.has("board")) void deal(opening);
}

function openAddress(): void {
  const fragment = location.hash.slice(1);
  try {
    if (fragment) openLink(fragment);
    else goToStart();
  } catch (error) {
    goToStart();
    const offers = fixesOf(error).map(([meaning, option, value]) => ({
      label: capitalised(meaning),
      run: () => attempt(() => openLink(`${fragment}&${option}=${encodeURIComponent(value)}`)),
    }));
    tell(sentence(`this link cannot be opened: ${messageOf(error)}`), ...offers);
  }
}

function entryNumber(): number | undefined {
  return typeof history.state === "number" ? history.state : undefined;
}

/** Follows the browser to a new address, or to an entry that it had. */
function follow(): void {
  clearTimeout(timer);
  timer = undefined;
  const entry = entryNumber();
  batch(() => {
    if (entry === undefined) {
      openAddress();
      written = { entry: written.entry + 1, steps: steps.value, link: link.value };
      history.replaceState(written.entry, "");
      return;
    }
    // Undo leaves its entries behind, and Back passes over them once there is nothing to undo.
    if (entry < written.entry && !canUndo.value) history.back();
    for (let at = written.entry; at > entry; at--) undo();
    for (let at = written.entry; at < entry; at++) redo();
    written = { entry, steps: steps.value, link: location.hash.slice(1) };
    writeSoon();
  });
}

function write(): void {
  timer = undefined;
  const isNew = steps.value !== written.steps;
  if (!isNew && link.value === written.link) return;
  written = { entry: written.entry + Number(isNew), steps: steps.value, link: link.value };
  history[isNew ? "pushState" : "replaceState"](written.entry, "", `#${link.value}`);
  recentWrites.push(performance.now());
}

function writeSoon(): void {
  if (timer !== undefined) return;
  recentWrites = recentWrites.filter((time) => time > performance.now() - PACE.window);
  if (recentWrites.length < PACE.burst) write();
  else timer = window.setTimeout(write, PACE.interval);
}

/** If the document `isRestored`, it already has all that the address says. */
export function followAddress(isRestored: boolean): void {
  if (!isRestored) openAddress();
  written = {
    entry: entryNumber() ?? 0,
    steps: steps.value,
    link: isRestored ? location.hash.slice(1) : link.value,
  };
  history.replaceState(written.entry, "");
  addEventListener("popstate", follow);
  steps.subscribe(writeSoon);
  link.subscribe(writeSoon);
}

/** From Solve, a link would give the answer away, so the user chooses. */
export function share(): void {
  const toPlay = () => void copy(PLAY + puzzle.value.link);
  if (screen.value === "play") toPlay();
  else
    tell(
      "Link to",
      { label: "The puzzle", run: toPlay },
      { label: "The answer", run: () => void copy(puzzle.value.link) },
    );
}

async function copy(fragment: string): Promise<void> {
  const address = new URL(`#${fragment}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    tell("Link copied. It holds the rules and the board, and no moves.");
  } catch {
    tell(`Copy this link: ${address}`);
  }
}
