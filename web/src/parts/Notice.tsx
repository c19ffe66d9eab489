import type { JSX } from "preact";
import { notice } from "../state/notice";
import { update } from "../state/update";
import { Action } from "./controls";

export function Notice(): JSX.Element {
  const { words, offers = [] } = notice.value ?? {};
  return (
    <div id="notice" hidden={!words}>
      <div>
        <p role="alert" tabIndex={0}>
          {words}
        </p>
        {offers.map(({ label, run }) => (
          <Action key={label} run={run}>
            {label}
          </Action>
        ))}
      </div>
      <Action class="round" label="Dismiss" run={() => (notice.value = undefined)}>
        ×
      </Action>
    </div>
  );
}

/** It stays until it is taken. */
export function UpdateOffer(): JSX.Element | null {
  if (!update.value) return null;
  return (
    <aside class="note update">
      <span>A new version is ready. Your work will stay.</span>
      <Action class="small" run={update.value}>
        Update
      </Action>
    </aside>
  );
}
