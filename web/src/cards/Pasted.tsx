import type { JSX } from "preact";
import { Action, Select } from "../parts/controls";
import { document } from "../state/document";
import { openPasted, pastedNames } from "../state/paste";

/** A list longer than this shows only the boards around the present one. */
const MOST_LISTED = 500;

/** The other boards of a paste. */
export function Pasted(): JSX.Element | null {
  const [index, names] = [document.value.pasted?.index ?? 0, pastedNames.value];
  if (!names) return null;
  const first = Math.max(0, index - MOST_LISTED / 2);
  const options = names
    .slice(first, first + MOST_LISTED)
    .map(
      (name, at) =>
        [String(first + at), `${first + at + 1} of ${names.length}${name ? `: ${name}` : ""}`] as const,
    );
  return (
    <div class="pasted">
      <Select
        label="Pasted boards"
        value={String(index)}
        options={options}
        onChoose={(at) => openPasted(Number(at))}
      />
      <Action run={() => openPasted((index + 1) % names.length)}>Next board</Action>
    </div>
  );
}
