import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { Action, Segments } from "../parts/controls";
import { NumberField, TextField } from "../parts/fields";
import { edit, form } from "../state/document";
import { goToStep, STEPS } from "../state/lesson";
import { tray } from "../state/stage";
import { chosenLever, fill, pickUp, tool, tools } from "../state/tools";
import { lever } from "../state/view";
import { capitalised, stateName } from "../words";
import { COSTS, RulesForm } from "./RulesForm";

/** The tools, and the form of rules. */
export function Editor(): JSX.Element {
  const names = tools.value.map((name) => [name, capitalised(name)] as const);
  const canFill = tool.value === "lights" || tool.value === "goal";
  return (
    <section class="card" aria-label="Edit">
      <Segments label="What a tap changes" value={tool.value} options={names} onChoose={pickUp} />
      {tool.value === "wiring" ? (
        <Wiring />
      ) : (
        <div class="actions">
          <Action isEnabled={canFill} run={() => fill(0)}>
            Clear
          </Action>
          <Action isEnabled={canFill} run={() => fill(1)}>
            All {stateName(1, form.value)}
          </Action>
        </div>
      )}
      <h2>Rules</h2>
      <RulesForm />
    </section>
  );
}

function addLever(): void {
  batch(() => {
    if (edit({ levers: form.value.buttons + 1 })) lever.value = form.value.buttons;
  });
}

function Wiring(): JSX.Element {
  const button = chosenLever.value ?? 1;
  const { name = "", cost } = tray.value?.[button - 1] ?? {};
  return (
    <>
      <div class="actions">
        <Action run={addLever}>Add lever</Action>
        <Action isEnabled={form.value.buttons > 1} run={() => edit({ removeLever: button })}>
          Remove it
        </Action>
        <Action run={() => goToStep(STEPS.lamps)}>Teach it</Action>
      </div>
      <div class="form" key={button}>
        <TextField
          label={`Name of lever ${button}`}
          class="half"
          value={name}
          editFor={(name) => ({ name: { button, name } })}
        />
        <NumberField
          label={`Cost of lever ${button}`}
          class="half"
          placeholder={String(form.value.pressCost)}
          value={cost}
          range={COSTS}
          editFor={(cost) => ({ cost: { button, cost } })}
        />
      </div>
    </>
  );
}
