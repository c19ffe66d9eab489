/** Pasted text: boards in any format, a rules file, or one of the page's own links. */

import { batch, signal } from "@preact/signals";
import { type Paste, Puzzle } from "../editor/puzzle";
import type { Keys } from "../editor/types";
import { counted, itemsIn, listed, messageOf, sentence } from "../words";
import { MAX_TEXT, openLink } from "./address";
import { document, form, open, puzzle } from "./document";
import { attempt, tell } from "./notice";
import { mode, screen } from "./view";

export interface Pasting {
  text: string;
  on?: string;
  off?: string;
  symbols?: string;
  error?: string;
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
    if (fragment !== undefined) openLink(fragment);
    else read(input, screen.value === "puzzle" ? (document.value.chosen ?? puzzle.value) : PLAIN);
    pasting.value = undefined;
  } catch (error) {
    pasting.value = { ...input, error: sentence(messageOf(error)) };
  }
}

function read(input: Pasting, base: Puzzle): void {
  const symbols: Keys = [
    ["on", itemsIn(input.on ?? "").join("")],
    ["off", itemsIn(input.off ?? "").join("")],
    ["symbols", itemsIn(input.symbols ?? "").join(",")],
  ];
  const pasted = base.paste(
    input.text,
    symbols.filter(([, value]) => value !== ""),
  );
  const { names, rules, notes } = pasted.reading;
  batch(() => {
    if (screen.value !== "puzzle") mode.value = "solve";
    open(pasted.puzzle(0), {
      source: { paste: pasted, index: 0 },
      chosen: rules === "file" ? undefined : base,
    });
    const { rows, columns, clauses } = form.value;
    const what =
      rules === "file" ? "a rules file" : names.length > 1 ? counted(names.length, "board") : "a board";
    const origin = {
      kept: "Kept your rules",
      plain: "Plain rules",
      brought: "Its own rules",
      file: "Its rules",
    }[rules];
    const said = clauses.length > 0 ? `${origin}: ${listed(clauses)}.` : "Plain rules.";
    const plainly = { label: "Plain rules", run: () => attempt(() => read(input, PLAIN)) };
    tell(
      [
        `Read ${what}, ${names.length > 1 ? "the first " : ""}${rows}×${columns}.`,
        said,
        ...notes.map(sentence),
      ].join(" "),
      rules === "kept" && clauses.length > 0 ? plainly : undefined,
    );
  });
}

export function openPasted(paste: Paste, index: number): void {
  attempt(() => open(paste.puzzle(index), { source: { paste, index }, chosen: document.value.chosen }));
}
