import type { JSX } from "preact";
import { Action, Select } from "../parts/controls";
import { document } from "../state/document";
import { openPasted } from "../state/paste";

/** A list longer than this shows only the boards around the present one. */
const MOST_LISTED = 500;

/** The other boards of a paste. */
export function Pasted(): JSX.Element | null {
  const { source } = document.value;
  if (!source || source.paste.reading.names.length < 2) return null;
  const { paste, index } = source;
  const { names } = paste.reading;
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
        onChoose={(at) => openPasted(paste, Number(at))}
      />
      <Action run={() => openPasted(paste, (index + 1) % names.length)}>Next board</Action>
    </div>
  );
}
