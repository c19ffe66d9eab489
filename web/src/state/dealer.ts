/** New boards for Play, and the range of their pars. */

import { computed, signal } from "@preact/signals";
import type { Puzzle, Rules } from "../editor/puzzle";
import type { WorstCase } from "../editor/types";
import { Runner } from "../search/runner";
import { messageOf, sentence } from "../words";
import { document, type Gesture, open, puzzle, screen } from "./document";
import { tell } from "./notice";

/** In milliseconds. */
const DEAL_TIME = 20_000;
const SURVEY_TIME = 1_000;

const [dealer, surveyor] = [new Runner(), new Runner()];

/** The puzzle that a new board is to replace. */
const replaced = signal<Puzzle>();

/** A deal is waited for only while its puzzle is in Play, so it holds up nothing else. */
export const isDealing = computed(() => replaced.value === puzzle.value && screen.value === "play");

/** Deals a board of the chosen par, or of a usual one. */
export async function deal(by?: Gesture): Promise<void> {
  const { puzzle: before, par, own } = document.value;
  const seed = Math.floor(Math.random() * 2 ** 32);
  replaced.value = before;
  try {
    const rows = await dealer.run({
      kind: "deal",
      problem: before.problem,
      par,
      seed,
      milliseconds: DEAL_TIME,
    });
    const dealt = before.withRows(rows).puzzle;
    // The next par may have been typed in the meantime.
    if (isDealing.value) open({ puzzle: dealt, par: document.value.par, own, moves: [] }, by);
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

export async function survey({ rules, problem }: Puzzle): Promise<void> {
  if (surveyed.value?.rules === rules) return;
  const worstCase = await surveyor
    .run({ kind: "worstCase", problem, milliseconds: SURVEY_TIME })
    .catch(() => undefined);
  if (worstCase) surveyed.value = { rules, worstCase };
}
