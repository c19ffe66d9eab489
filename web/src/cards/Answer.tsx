import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { isLettered } from "../board/scene";
import type { Move, Obstacle, Report, Ties } from "../editor/types";
import { Action } from "../parts/controls";
import { type Headline, Note, Verdict } from "../parts/Verdict";
import { hasEngine } from "../search/engine";
import { LONG_ROUNDS, search, searching, stop } from "../search/findings";
import { explained, finding, finishEntering, isEntering, shownFinding, showNextTie } from "../state/answer";
import { edit, form, puzzle, rules, undo } from "../state/document";
import { showAnswer } from "../state/game";
import { tell } from "../state/notice";
import { counted, leverName, lineName, listed } from "../words";

/** The answer in Solve. */
export function Answer(): JSX.Element {
  const { report, ties, failure } = shownFinding.value ?? {};
  // An answer that lingers from the last board may be seen, but not acted on.
  const obstacle = finding.value?.report?.obstacle;
  const isSearching = searching.value !== undefined;
  const canGoOn = finding.value !== undefined && !isSearching && !report?.isSettled;
  const actions = (
    <>
      <Action class="primary" takesFocus isEnabled={Boolean(report?.moves.length)} run={showAnswer}>
        Step through
      </Action>
      <Action isEnabled={report?.obstacle !== undefined} run={() => obstacle && repair(obstacle)}>
        Repair
      </Action>
      <Action isEnabled={isSearching && !report?.isSettled} run={stop}>
        Stop
      </Action>
    </>
  );
  return (
    <Verdict {...headline(report, isSearching, failure)} actions={actions}>
      {failure && <Note>{failure}</Note>}
      {report?.obstacle ? (
        <Unsolvable obstacle={report.obstacle} />
      ) : (
        report && <Solution report={report} ties={ties} />
      )}
      {canGoOn && (
        <Note>
          <span>More time may do better.</span>
          <Action
            class="small"
            run={() => void search({ puzzle: puzzle.value, moves: [] }, report ? LONG_ROUNDS : undefined)}
          >
            Search longer
          </Action>
        </Note>
      )}
    </Verdict>
  );
}

function headline(report: Report | undefined, isSearching: boolean, failure: string | undefined): Headline {
  if (!report)
    return isSearching
      ? { headline: hasEngine.value ? "Searching…" : "Loading the solver…", tone: "busy" }
      : { headline: failure ? "No answer" : "Stopped" };
  if (report.obstacle) {
    if (isEntering.value) return { headline: "Keep going", proof: "no solution as it stands" };
    const wrong = new Set(report.obstacle.repair).size;
    return {
      headline: "No solution",
      proof: `${wrong > 1 ? `${wrong} lights` : "a light"} may be copied wrong`,
      tone: "bad",
    };
  }
  const tone = report.status === "optimal" ? "good" : isSearching ? "busy" : undefined;
  return { headline: report.headline, proof: report.proof, tone };
}

function repair({ repair: cells }: Obstacle): void {
  batch(() => {
    if (edit({ repair: cells }))
      tell(
        `Changed ${counted(new Set(cells).size, "light")}. It has a solution now, but may not be your board.`,
        { label: "Undo", run: undo },
      );
  });
}

/** More levers than this are only marked. */
const MOST_NAMED = 10;

/** Levers are named too, as some may be scrolled out of sight. */
function pressed(moves: Move[]): string {
  const buttons = new Set(moves.filter(({ kind }) => kind === "press").map(({ target }) => target));
  if (!form.value.hasLevers || buttons.size > MOST_NAMED) return "these";
  const { levers } = rules.value;
  if (form.value.pattern === "lines")
    return listed(levers.filter((_, index) => buttons.has(index + 1)).map(lineName));
  return listed(Array.from(buttons, (button) => leverName(levers, button)));
}

function Solution({ report: { moves }, ties }: { report: Report; ties?: Ties }): JSX.Element {
  const has = (kind: string) => moves.some((move) => move.kind === kind);
  const order = form.value.order === "any" ? "in any order" : "in the order of their numbers";
  return (
    <>
      {has("press") && (
        <Note mark="press">
          Press {pressed(moves)}, {order}.
          {isLettered(form.value) && form.value.order === "any" && " The tag says how often."}
        </Note>
      )}
      {has("reverse") && <Note mark="reverse">Press these backwards.</Note>}
      {has("hold") && <Note mark="hold">Hold these, to change them alone.</Note>}
      {ties?.count === "1" && <Note>No other solution is as cheap.</Note>}
      {ties && ties.solutions.length > 1 && (
        <Note>
          <span>One of {BigInt(ties.count).toLocaleString("en")} that are as cheap.</span>
          <Action class="small" run={showNextTie}>
            Show another
          </Action>
        </Note>
      )}
    </>
  );
}

function Unsolvable({ obstacle: { suspects, witness, reason } }: { obstacle: Obstacle }): JSX.Element {
  if (isEntering.value)
    return (
      <Note>
        <span>Copy the rest of your board.</span>
        <Action class="small" run={finishEntering}>
          That is all
        </Action>
      </Note>
    );
  const isExplained = explained.value === puzzle.value;
  const counting =
    form.value.labels.length > 0 && witness.length > 0
      ? " States count from 0, in the order of the key."
      : "";
  return (
    <>
      <Note mark={isExplained ? "repair" : "suspect"}>
        <span>
          {isExplained
            ? "Repair would change this."
            : `Check ${suspects.length > 1 ? `these ${suspects.length}` : "this one"} against your game, and then the rules.`}
        </span>
        <Action class="small" run={() => (explained.value = isExplained ? undefined : puzzle.value)}>
          {isExplained ? "Hide proof" : "Why?"}
        </Action>
      </Note>
      {isExplained && <Note mark={witness.length > 0 ? "witness" : undefined}>{reason + counting}</Note>}
    </>
  );
}
