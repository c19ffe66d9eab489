import type { JSX } from "preact";
import { Action } from "../parts/controls";
import { Note, Verdict } from "../parts/Verdict";
import { searching } from "../search/findings";
import { leaveAnswer } from "../state/document";
import { advice, moves, play, restart } from "../state/game";
import { layout, tray } from "../state/stage";
import { counted, instruction } from "../words";

/** The next move in words, or why there is none. */
export function nextMove(): string {
  if (!advice.value) return searching.value ? "Searching…" : "The search ended with no way on from here.";
  const { rest, repeats, status } = advice.value;
  if (rest[0]) return `${instruction(rest[0], repeats, layout.value, tray.value)}.`;
  if (status === "unsolvable") return "There is no way to win from here.";
  return status === "unknown" ? "No way to win has been found yet." : "That is the whole answer.";
}

export function movesToGo(): string | undefined {
  const { rest = [], status } = advice.value ?? {};
  if (rest.length === 0) return undefined;
  return `${counted(rest.length, "move")} to go${status === "optimal" ? "" : ", not proven cheapest"}`;
}

/** The answer, a move at a time. */
export function Guide(): JSX.Element {
  const { rest = [], repeats } = advice.value ?? {};
  const actions = (
    <>
      <Action
        class="primary"
        takesFocus
        isEnabled={rest.length > 0}
        run={() => play(...rest.slice(0, repeats))}
      >
        Next
      </Action>
      <Action isEnabled={moves.value.length > 0} run={restart}>
        From the start
      </Action>
      <Action movesOn run={leaveAnswer}>
        Leave
      </Action>
    </>
  );
  return (
    <Verdict headline="Showing the answer" proof={movesToGo()} actions={actions}>
      <Note mark={rest[0]?.kind}>
        <strong aria-live="polite">{nextMove()}</strong>
      </Note>
    </Verdict>
  );
}
