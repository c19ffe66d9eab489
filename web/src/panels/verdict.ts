import { markElements } from "../board/key";
import type { Mark } from "../board/scene";
import { element, make, write } from "../dom";

/** A line under the headline, and the mark on the board that it explains. */
export type Note = [text: string, mark?: Mark];

export interface Verdict {
  headline: string;
  proof?: string;
  tone?: "good" | "bad";
  notes?: Note[];
}

export function showVerdict({ headline, proof = "", tone, notes = [] }: Verdict): void {
  write(element("status"), headline);
  write(element("proof"), proof);
  element("verdict").dataset.tone = tone ?? "plain";
  const item = ([text, mark]: Note) =>
    make(
      "li",
      "",
      ...(mark ? [make("span", "swatch", ...markElements({ [mark]: "" }))] : []),
      make("span", "", text),
    );
  element("notes").replaceChildren(...notes.map(item));
}
