/** Keeps the document on the device, and a tab's history and answers through a reload. */

import { batch, effect } from "@preact/signals";
import { type Finding, findings } from "../search/findings";
import { openLink } from "./address";
import { type Document, document as present, open, puzzle, timeline } from "./document";
import { type History, trimmed } from "./history";
import { attempt } from "./notice";
import { type Pasting, pasting } from "./paste";
import { load, loadValue, respellGames, saveGame, store } from "./storage";

interface Tab {
  /** The address that the tab had, to tell a reload from a visit to another link. */
  address: string;
  timeline: History<Document>;
  findings: Finding[];
  pasting?: Pasting;
}

/** The most steps to keep on each side of the present one, and the characters that they may take. */
const KEPT = { steps: 100, characters: 1_000_000 };

function keepTab(): void {
  const steps = Math.min(KEPT.steps, Math.floor(KEPT.characters / JSON.stringify(present.value).length));
  const tab: Tab = {
    address: location.hash,
    timeline: trimmed(timeline.value, steps),
    // A failure is not kept, since leaving the page may be what caused it.
    findings: findings.value.filter(
      (finding) => !finding.failure && finding.puzzle.link === puzzle.value.link,
    ),
    pasting: pasting.value,
  };
  store("tab", JSON.stringify(tab));
}

/** Goes on where the tab was before a reload, and returns whether there was one. */
export function restoreTab(): boolean {
  const tab = history.state === null ? undefined : (loadValue("tab") as Tab | undefined);
  if (tab?.address !== location.hash) return false;
  batch(() => {
    timeline.value = tab.timeline;
    findings.value = tab.findings;
    pasting.value = tab.pasting;
  });
  return true;
}

export function keepEverything(): void {
  respellGames();
  effect(() => {
    const { screen, puzzle, moves, par } = present.value;
    if (screen !== "start") store("document", JSON.stringify(present.value));
    if (screen === "play") saveGame({ link: puzzle.link, moves, par });
  });
  // A phone may end a hidden tab with no further event.
  document.addEventListener("visibilitychange", keepTab);
  addEventListener("pagehide", keepTab);
}

export function hasLastPuzzle(): boolean {
  return (load("document") ?? load("last")) !== undefined;
}

export function openLastPuzzle(): void {
  const last = loadValue("document") as Document | undefined;
  // Its game is resumed a move at a time, so that Undo can take those back.
  if (last) open({ ...last, moves: undefined });
  else attempt(() => openLink(load("last") ?? ""));
}
