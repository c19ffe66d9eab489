import type { JSX } from "preact";
import { notice } from "../state/notice";
import { Action } from "./controls";

export function Notice(): JSX.Element {
  const { words, action } = notice.value ?? {};
  return (
    <div id="notice" hidden={!words}>
      <p role="alert" tabIndex={0}>
        {words}
      </p>
      {action && <Action run={action.run}>{action.label}</Action>}
      <Action class="round" label="Dismiss" run={() => (notice.value = undefined)}>
        ×
      </Action>
    </div>
  );
}
