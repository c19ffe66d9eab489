import type { JSX } from "preact";
import { Action } from "../parts/controls";
import { NumberField } from "../parts/fields";
import { Note, Verdict } from "../parts/Verdict";
import { form, type Lesson as Progress } from "../state/document";
import { goToStep, pulled, setBackwards, stepBack, STEPS } from "../state/lesson";
import { wires } from "../state/stage";
import { counted } from "../words";
import { Direction } from "./Play";
import { BothWaysField, EndsField, GoalField, StatesField } from "./RulesForm";

/** Asks about a puzzle of levers and lamps, a step at a time. */
export function Lesson({ step, isBackwards }: Progress): JSX.Element {
  const { buttons, bothWays, hasDirection } = form.value;
  const isLast = step > STEPS.lamps + buttons;
  const actions = (
    <>
      <Action movesOn run={stepBack}>
        Back
      </Action>
      <Action class="primary" takesFocus movesOn run={() => goToStep(step + 1)}>
        {isLast ? "Solve it" : "Next"}
      </Action>
    </>
  );
  if (step === STEPS.count)
    return (
      <Verdict headline="Count them" proof="How many lamps and levers are there?" actions={actions}>
        <Counts />
      </Verdict>
    );
  if (step === STEPS.lamps)
    return <Verdict headline="Copy the lamps" proof="Tap them to match your game." actions={actions} />;
  if (pulled.value === undefined)
    return (
      <Verdict headline="The lamps now" proof="They should match your game." actions={actions}>
        <div class="form">
          <GoalField />
        </div>
      </Verdict>
    );
  const { length } = wires.value;
  return (
    <Verdict
      headline={`Pull lever ${pulled.value}`}
      proof="Then tap the lamps to match your game."
      actions={actions}
    >
      <Note mark="wired">
        Lever {pulled.value} of {buttons}{" "}
        {length > 0 ? `changes ${counted(length, "lamp")}` : "does nothing so far"}.
      </Note>
      {bothWays && hasDirection && <Direction isBackwards={isBackwards} onChoose={setBackwards} />}
    </Verdict>
  );
}

function Counts(): JSX.Element {
  const { rows, columns, buttons } = form.value;
  return (
    <div class="form">
      <NumberField
        label="Lamps"
        value={columns}
        range={[1, 200]}
        editFor={(count = 1) => ({ size: { rows, columns: count } })}
      />
      <NumberField label="Levers" value={buttons} range={[1, 200]} editFor={(levers = 1) => ({ levers })} />
      <StatesField />
      <EndsField />
      <BothWaysField />
    </div>
  );
}
