/** New boards for Play, and the range of their pars. */

import { computed, signal } from "@preact/signals";
import { Puzzle, type Rules } from "../editor/puzzle";
import type { WorstCase } from "../editor/types";
import { document, type Gesture, open, puzzle } from "../state/document";
import { tell } from "../state/notice";
import { mode, screen } from "../state/view";
import { messageOf, sentence } from "../words";
import { Runner } from "./runner";

/** In milliseconds. */
const DEAL_TIME = 20_000;
const SURVEY_TIME = 1_000;

const [dealer, surveyor] = [new Runner(), new Runner()];

/** The puzzle that a new board is to replace. */
const replaced = signal<Puzzle>();

/** A deal is waited for only while its puzzle is in Play, so it holds up nothing else. */
export const isDealing = computed(
  () => replaced.value === puzzle.value && mode.value === "play" && screen.value === "puzzle",
);

/** Deals a board of the chosen par, or of a usual one. */
export async function deal(by?: Gesture): Promise<void> {
  const { puzzle: before, par, chosen } = document.value;
  const seed = Math.floor(Math.random() * 2 ** 32);
  replaced.value = before;
  try {
    const keys = await dealer.run({ kind: "deal", link: before.link, par, seed, milliseconds: DEAL_TIME });
    const dealt = new Puzzle(Puzzle.open(keys).sketch, before.rules);
    // The next par may have been typed in the meantime.
    if (isDealing.value) open(dealt, { par: document.value.par, chosen, moves: [] }, by);
  } catch (error) {
    if (isDealing.value) tell(sentence(messageOf(error)));
  }
  replaced.value = undefined;
}

export function stopDealing(): void {
  dealer.drop();
  replaced.value = undefined;
}

export const surveyed = signal<{ rules: Rules; worstCase: WorstCase }>();

export async function survey({ rules, link }: Puzzle): Promise<void> {
  if (surveyed.value?.rules === rules) return;
  const worstCase = await surveyor
    .run({ kind: "worstCase", link, milliseconds: SURVEY_TIME })
    .catch(() => undefined);
  if (worstCase) surveyed.value = { rules, worstCase };
}
