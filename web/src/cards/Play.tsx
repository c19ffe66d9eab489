import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Action, Segments } from "../parts/controls";
import { Field, numberFault } from "../parts/fields";
import { type Headline, Note, Verdict } from "../parts/Verdict";
import { finding } from "../state/answer";
import { deal, isDealing, stopDealing, survey, surveyed } from "../state/dealer";
import { commit, document, form, puzzle, rules } from "../state/document";
import { advice, askForHint, moves, position, restart, showAnswer, wantsAdvice } from "../state/game";
import { isReversing } from "../state/view";
import { counted, goalName, sentence } from "../words";
import { GoalDrawing } from "./GoalDrawing";
import { movesToGo, nextMove } from "./Guide";

/** The score, and the ways on. */
export function Play(): JSX.Element {
  const { report, failure } = finding.value ?? {};
  const hasAnswer = !isDealing.value && report !== undefined && report.moves.length > 0;
  const actions = (
    <>
      <Action class="primary" takesFocus isEnabled={hasAnswer && !position.value.isWon} run={askForHint}>
        Hint
      </Action>
      <Action isEnabled={moves.value.length > 0} run={restart}>
        Restart
      </Action>
      <Action isEnabled={hasAnswer} movesOn run={showAnswer}>
        Show answer
      </Action>
      <Action isEnabled={!isDealing.value} run={() => void deal()}>
        New board
      </Action>
    </>
  );
  const toGo = movesToGo();
  return (
    <Verdict {...score()} actions={actions}>
      {form.value.bothWays && (
        <Direction
          isBackwards={isReversing.value}
          onChoose={(isBackwards) => (isReversing.value = isBackwards)}
        />
      )}
      {failure && <Note>{failure}</Note>}
      {wantsAdvice.value && (
        <Note mark={advice.value?.rest[0]?.kind}>
          <span aria-live="polite">
            {nextMove()} {toGo && `(${toGo})`}
          </span>
        </Note>
      )}
      {isDealing.value && (
        <Note>
          <span>Looking for a board.</span>
          <Action class="small" run={stopDealing}>
            Stop
          </Action>
        </Note>
      )}
      {form.value.goal === "drawn" && (
        <Note>
          The goal <GoalDrawing width={220} height={130} />
        </Note>
      )}
    </Verdict>
  );
}

const DIRECTIONS = [
  ["forward", "Forwards"],
  ["back", "Backwards"],
] as const;

export function Direction({
  isBackwards,
  onChoose,
}: {
  isBackwards: boolean;
  onChoose: (isBackwards: boolean) => void;
}): JSX.Element {
  return (
    <Segments
      label="Direction of a press"
      value={isBackwards ? "back" : "forward"}
      options={DIRECTIONS}
      onChoose={(direction) => onChoose(direction === "back")}
    />
  );
}

function score(): Headline {
  const [par, { cost, isWon }, { length }] = [finding.value?.report, position.value, moves.value];
  if (isDealing.value) return { headline: "Dealing…", tone: "busy" };
  if (isWon && length === 0)
    return { headline: "Nothing to play", proof: "this board is solved as it stands" };
  if (par?.obstacle)
    return { headline: "No solution", proof: "deal a new board, or check it in Solve", tone: "bad" };
  const isFewest = form.value.goal === "fewest";
  const made =
    counted(length, "move") + (isFewest ? `, ${cost} on` : cost === length ? "" : `, cost ${cost}`);
  if (!par || par.status === "unknown")
    return { headline: isWon ? `Solved in ${made}` : made, proof: "par unknown" };
  const target = `par ${par.status === "optimal" ? "" : "at most "}${par.cost}`;
  if (par.status === "optimal" && cost === par.cost && (isWon || isFewest))
    return { headline: "Solved in par", proof: made, tone: "good" };
  return isWon ? { headline: "Solved", proof: `${made}; ${target}` } : { headline: made, proof: target };
}

const PAR = { label: "Par of a new board", placeholder: "Usual" };

/** The rules in words, and the par to deal. */
export function Deal(): JSX.Element {
  useEffect(() => void survey(puzzle.value), [rules.value]);
  const { clauses, goal, pattern } = form.value;
  const usual = pattern === "plus" ? ["a press changes a light and the four beside it"] : [];
  const said = [...usual, ...clauses.filter((clause) => !clause.startsWith("the goal"))];
  return (
    <section class="card" aria-labelledby="play-rules">
      <h2 id="play-rules">Rules</h2>
      <p class="note">
        {said.map(sentence).join(" ")} The goal is {goalName(goal, form.value)}. Par is the least that a win
        can cost.
      </p>
      <div class="pair">
        <Field
          {...PAR}
          isNumeric
          value={String(document.value.par ?? "")}
          faultOf={numberFault(PAR, [1, 1e9])}
          onType={(text, visit) => commit({ ...document.value, par: text ? Number(text) : undefined }, visit)}
        />
        <p class="note">{parRange()}</p>
      </div>
    </section>
  );
}

function parRange(): string {
  if (surveyed.value?.rules !== rules.value) return "";
  const { atLeast, atMost } = surveyed.value.worstCase;
  return `Pars go up to ${atLeast}${atLeast === atMost ? "" : " or more"}.`;
}
