/** Pasted text: boards in any format, a rules file, or one of the page's own links. */

import { batch, computed, signal } from "@preact/signals";
import { fixesOf, type Paste, Puzzle } from "../editor/puzzle";
import type { Fix, Keys } from "../editor/types";
import { counted, itemsIn, listed, messageOf, sentence } from "../words";
import { MAX_TEXT, openLink } from "./address";
import { document, dropped, form, open, type Pasted, puzzle, screen, tellLosses, undo } from "./document";
import { attempt, type Offer, tell } from "./notice";

export interface Pasting {
  text: string;
  on?: string;
  off?: string;
  symbols?: string;
  /** The fixes that were taken for this text. */
  chosen?: Keys;
  /** Why it was refused, and the options that would settle that. */
  error?: string;
  fixes?: Fix[];
}

/** What the dialog holds, while it is open. Symbols last no longer than it does. */
export const pasting = signal<Pasting>();

const PLAIN = Puzzle.open("");

/** Keys after the `#` of an address, whatever text is around it; or nothing but keys. */
const LINKS = [/[\w/]#([a-z-]+=\S*?)[.,;)>]*(?:\s|$)/, /^#([a-z-]+=\S*)$/, /^([a-z-]+=\S*&[a-z-]+=\S*)$/];

/** Opens the text, or else the dialog with what is wrong. */
export function paste(input: Pasting): void {
  try {
    if (input.text.length > MAX_TEXT)
      throw new Error("this is too long for the page; the unlit command takes any length");
    const fragment = LINKS.map((link) => link.exec(input.text.trim())?.[1]).find(Boolean);
    if (fragment === undefined) read(input);
    else openLink([fragment, new URLSearchParams(input.chosen)].join("&"));
    pasting.value = undefined;
  } catch (error) {
    pasting.value = { ...input, error: sentence(messageOf(error)), fixes: fixesOf(error) };
  }
}

const ORIGINS = {
  kept: "Kept your rules",
  plain: "Plain rules",
  brought: "Its own rules",
  file: "Its rules",
};

function read(input: Pasting, base?: Puzzle): void {
  const replaced = screen.value === "start" ? PLAIN : puzzle.value;
  const symbols: Keys = [
    ["on", itemsIn(input.on ?? "").join("")],
    ["off", itemsIn(input.off ?? "").join("")],
    ["symbols", itemsIn(input.symbols ?? "").join(",")],
  ];
  const source = {
    base: base ?? document.value.own ?? replaced,
    text: input.text,
    given: [...symbols.filter(([, value]) => value !== ""), ...(input.chosen ?? [])],
  };
  const boards = readFrom(source);
  const { names, rules, notes } = boards.reading;
  const { puzzle: first, losses } = boards.replace(replaced);
  // Rules that the text or its options brought are for these boards alone.
  const isLasting = rules === "file" || (rules === "kept" && !input.chosen);
  batch(() => {
    const pasted = names.length > 1 ? { source, index: 0, left: {} } : undefined;
    open({ puzzle: first, pasted, own: isLasting ? undefined : source.base });
    const { rows, columns, clauses } = form.value;
    const what = pasted
      ? `${counted(names.length, "board")}, the first`
      : rules === "file"
        ? "a rules file,"
        : "a board,";
    const said = clauses.length > 0 ? `${ORIGINS[rules]}: ${listed(clauses)}.` : "Plain rules.";
    const offers: Offer[] = [];
    if (losses.length > 0) offers.push({ label: "Undo", run: undo });
    else if (rules === "kept" && clauses.length > 0)
      offers.push({ label: "Plain rules", run: () => attempt(() => read(input, PLAIN)) });
    tell(
      [`Read ${what} ${rows}×${columns}.`, said, ...notes.map(sentence), dropped(losses)].join(" ").trim(),
      ...offers,
    );
  });
}

const readings = new WeakMap<Pasted["source"], Paste>();

function readFrom(source: Pasted["source"]): Paste {
  const boards = readings.get(source) ?? source.base.paste(source.text, source.given);
  readings.set(source, boards);
  return boards;
}

/** The name of each pasted board, if there are several. */
export const pastedNames = computed(() => {
  try {
    return document.value.pasted && readFrom(document.value.pasted.source).reading.names;
  } catch {
    // It was stored by a release that read the text otherwise.
    return undefined;
  }
});

/** Opens another of the pasted boards as it was left, under the rules as they now are. */
export function openPasted(index: number): void {
  const { pasted, own, puzzle: present } = document.value;
  if (!pasted) return;
  attempt(() => {
    const [boards, left] = [readFrom(pasted.source), pasted.left[index]];
    const next = left ?? boards.puzzle(index);
    // A board of another shape that was open before has a goal and locks of its own.
    const takesRules = boards.areAlike(pasted.index, index) && (!left || left.shape === present.shape);
    const changed = takesRules ? present.withRows(next.rows) : { puzzle: next, losses: [] };
    batch(() => {
      open({
        puzzle: changed.puzzle,
        own,
        pasted: { ...pasted, index, left: { ...pasted.left, [pasted.index]: present } },
      });
      tellLosses(changed.losses);
    });
  });
}
