import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { isLettered } from "../board/scene";
import type { Move, Obstacle, Report, Ties } from "../editor/types";
import { Action } from "../parts/controls";
import { type Headline, Note, Verdict } from "../parts/Verdict";
import { ChoosePicture } from "../picture/ChoosePicture";
import { hasEngine } from "../search/engine";
import { LONG_TIME, search, searching, stop } from "../search/findings";
import {
  explained,
  finding,
  finishEntering,
  isEntering,
  repaired,
  shownFinding,
  showNextTie,
} from "../state/answer";
import { edit, form, picture, puzzle, rules, undo } from "../state/document";
import { showAnswer } from "../state/game";
import { tell } from "../state/notice";
import { layout } from "../state/stage";
import { counted, instruction, leverName, lineName, listed, runsOf } from "../words";

/** The answer in Solve. */
export function Answer(): JSX.Element {
  const { report, ties, failure } = shownFinding.value ?? {};
  // An answer that lingers from the last board may be seen, but not acted on.
  const obstacle = finding.value?.report?.obstacle;
  const isSearching = searching.value !== undefined;
  const canGoOn = finding.value !== undefined && !isSearching && !report?.isSettled;
  const actions = (
    <>
      <Action class="primary" takesFocus movesOn isEnabled={Boolean(report?.moves.length)} run={showAnswer}>
        Step through
      </Action>
      <Action isEnabled={Boolean(report?.obstacle?.repair.length)} run={() => obstacle && repair(obstacle)}>
        Repair
      </Action>
      <Action isEnabled={isSearching && !report?.isSettled} run={stop}>
        Stop
      </Action>
      {picture.value && <ChoosePicture>Next level</ChoosePicture>}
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
            run={() => void search({ puzzle: puzzle.value, moves: [] }, report ? LONG_TIME : undefined)}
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
      proof:
        wrong === 0
          ? "check the board and the rules"
          : `${wrong > 1 ? `${wrong} lights` : "a light"} may be copied wrong`,
      tone: "bad",
    };
  }
  const tone = report.status === "optimal" ? "good" : isSearching ? "busy" : undefined;
  return { headline: report.headline, proof: report.proof, tone };
}

function repair({ repair: cells }: Obstacle): void {
  batch(() => {
    if (!edit({ repair: cells })) return;
    repaired.value = { puzzle: puzzle.value, cells };
    tell(`Changed ${counted(new Set(cells).size, "light")}, marked in green. It may not be your board now.`, {
      label: "Undo",
      run: undo,
    });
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

/** The moves in the order of play, where they are few enough to list. A walk has its arrows instead. */
function Sequence({ moves }: { moves: Move[] }): JSX.Element | null {
  const runs = runsOf(moves);
  const { isOrdered, walk, hasLevers } = form.value;
  if (!isOrdered || walk !== "none" || runs.length === 0 || runs.length > 3 * MOST_NAMED) return null;
  return (
    <ol class="sequence" aria-label="The order of play">
      {runs.map(({ move, times }) => (
        <li>{instruction(move, times, layout.value, hasLevers ? rules.value.levers : undefined)}</li>
      ))}
    </ol>
  );
}

function Solution({ report: { moves }, ties }: { report: Report; ties?: Ties }): JSX.Element {
  const has = (kind: string) => moves.some((move) => move.kind === kind);
  const { isOrdered, walk } = form.value;
  return (
    <>
      {isOrdered && moves.length > 0 && (
        <Note mark="press">
          {walk === "none" ? "Make the moves" : "Follow the arrows,"} in the order of their numbers.
          {runsOf(moves).length < moves.length && " A count after a number is how often."}
        </Note>
      )}
      {!isOrdered && has("press") && (
        <Note mark="press">
          Press {pressed(moves)}, in any order.{isLettered(form.value) && " The tag says how often."}
        </Note>
      )}
      {has("reverse") && (
        <Note mark="reverse">{isOrdered ? "These go backwards." : "Press these backwards."}</Note>
      )}
      {has("hold") && <Note mark="hold">Hold these, to change them alone.</Note>}
      <Sequence moves={moves} />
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

function Unsolvable({ obstacle }: { obstacle: Obstacle }): JSX.Element {
  const { suspects, witness, reason, repair } = obstacle;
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
  const showsRepair = isExplained && repair.length > 0;
  const doubted =
    suspects.length > 1 ? `these ${suspects.length}` : suspects.length > 0 ? "this one" : "the board";
  return (
    <>
      <Note mark={showsRepair ? "repair" : suspects.length > 0 ? "suspect" : undefined}>
        <span>
          {showsRepair
            ? "Repair would change this."
            : `Check ${doubted} against your game, and then the rules.`}
        </span>
        <Action class="small" run={() => (explained.value = isExplained ? undefined : puzzle.value)}>
          {isExplained ? "Hide proof" : "Why?"}
        </Action>
      </Note>
      {isExplained && <Note mark={witness.length > 0 ? "witness" : undefined}>{reason + counting}</Note>}
    </>
  );
}
