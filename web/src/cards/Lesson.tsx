import type { JSX } from "preact";
import { Action } from "../parts/controls";
import { NumberField } from "../parts/fields";
import { Note, Verdict } from "../parts/Verdict";
import { form } from "../state/document";
import { goToStep } from "../state/lesson";
import { GoalField, StatesField } from "./RulesForm";

/** Asks about a puzzle of levers and lamps, a step at a time. */
export function Lesson({ step }: { step: number }): JSX.Element {
  const { buttons, states } = form.value;
  const isLast = step > buttons;
  const actions = (
    <>
      <Action isEnabled={step > 0} run={() => goToStep(step - 1)}>
        Back
      </Action>
      <Action class="primary" takesFocus run={() => goToStep(step + 1)}>
        {isLast ? "Solve it" : "Next"}
      </Action>
    </>
  );
  if (step === 0)
    return (
      <Verdict headline="Count them" proof="How many lamps and levers are there?" actions={actions}>
        <Counts />
      </Verdict>
    );
  if (isLast)
    return (
      <Verdict headline="The lamps now" proof="Tap them to match your game." actions={actions}>
        <div class="form">
          <GoalField />
        </div>
      </Verdict>
    );
  return (
    <Verdict headline={`Pull lever ${step}`} proof="Then tap each lamp that changed." actions={actions}>
      <Note mark="wired">
        Lever {step} of {buttons}.{states > 2 && " Tap a lamp once for each step that it moved on."}
      </Note>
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
    </div>
  );
}
