import type { JSX } from "preact";
import type { Edit } from "../editor/types";
import { Check, LabelledSelect } from "../parts/controls";
import { NumberField, TextField } from "../parts/fields";
import { edit, form } from "../state/document";
import { pickUp } from "../state/tools";
import { lesson } from "../state/view";
import { capitalised, goalName, itemsIn } from "../words";

const PATTERNS = Object.entries({
  plus: "A plus",
  cross: "A cross",
  king: "King's moves",
  knight: "Knight's moves",
  "row-column": "Row and column",
  lines: "A row or a column",
  hex: "Hexagons",
  drawn: "As drawn",
  wired: "As wired",
});
const WRAPS = Object.entries({
  none: "None",
  horizontal: "Left and right",
  vertical: "Top and bottom",
  both: "Both pairs",
});
const ORDERS = Object.entries({ any: "Any", "lit-only": "Lit only", alternate: "Lit, dark, lit…" });
const GOALS = ["off", "on", "same", "fewest", "drawn"];

const SIDES: [number, number] = [1, 200];
export const COSTS: [number, number] = [0, 1_000_000];

/** The edit that sets one of the command's options. */
function option(name: string, value: string | number | boolean): Edit {
  return { option: { name, value: String(value) } };
}

/** One name alone is only the start of a list. */
function namesIn(text: string): string[] {
  const names = itemsIn(text);
  return names.length > 1 ? names : [];
}

function choosePattern(pattern: string): void {
  if (pattern === "wired") pickUp("wiring");
  else edit(pattern === "drawn" ? { stencil: form.value.stencil ?? [[true]] } : option("pattern", pattern));
}

export function RulesForm(): JSX.Element {
  const { rows, columns, pattern, wrap, order, pressCost, holdCost, labels, stencil, ...rest } = form.value;
  const flag = (label: string, name: string, isSet: boolean) => (
    <Check label={label} isChecked={isSet} onChange={(value) => edit(option(name, value))} />
  );
  return (
    <div class="form">
      <NumberField
        label="Rows"
        value={rows}
        range={SIDES}
        editFor={(rows = 1) => ({ size: { rows, columns } })}
      />
      <NumberField
        label="Columns"
        value={columns}
        range={SIDES}
        editFor={(columns = 1) => ({ size: { rows, columns } })}
      />
      <StatesField />
      <div class="half stack">
        <LabelledSelect label="A press changes" value={pattern} options={PATTERNS} onChoose={choosePattern} />
        <LabelledSelect
          label="Edges that meet"
          value={wrap}
          options={WRAPS}
          isEnabled={wrap !== "none" || stencil !== undefined}
          onChoose={(value) => edit(option("wrap", value))}
        />
        <GoalField />
      </div>
      <div class="half">{stencil && <Stencil rows={stencil} />}</div>
      <LabelledSelect
        label="Order of presses"
        value={order}
        options={ORDERS}
        onChoose={(value) => edit(option("order", value))}
      />
      <TextField
        label="Names of the states"
        class="half"
        placeholder="Such as 1 2 3"
        value={labels.join(" ")}
        editFor={(text) => ({ labels: namesIn(text) })}
      />
      <NumberField
        label="Press cost"
        class="half"
        value={pressCost}
        range={COSTS}
        editFor={(cost = 1) => option("press-cost", cost)}
      />
      <NumberField
        label="Hold cost"
        class="half"
        placeholder="No holds"
        value={holdCost}
        range={COSTS}
        editFor={(cost) => option("hold-cost", cost ?? "none")}
      />
      {flag("A press leaves its own cell alone", "no-self", rest.noSelf)}
      {flag("A press must fit wholly on the board", "fit", rest.fit)}
      {flag("A press can also go backwards", "both-ways", rest.bothWays)}
    </div>
  );
}

export function StatesField(): JSX.Element {
  return (
    <NumberField
      label="States"
      value={form.value.states}
      range={[2, 255]}
      editFor={(states = 2) => ({ states })}
    />
  );
}

export function GoalField(): JSX.Element {
  const choose = (goal: string) => {
    if (edit(goal === "drawn" ? { goal: { cells: [] } } : option("goal", goal)) && goal === "drawn")
      pickUp("goal");
  };
  // A lesson uses the board for the lamps, so a goal is drawn afterwards.
  const offered = GOALS.filter((goal) => goal !== "drawn" || lesson.value === undefined);
  const options = offered.map((goal) => [goal, capitalised(goalName(goal, form.value))] as const);
  return <LabelledSelect label="Goal" value={form.value.goal} options={options} onChoose={choose} />;
}

/** The pattern on a small grid around the cell that is pressed. */
function Stencil({ rows }: { rows: boolean[][] }): JSX.Element {
  const toggle = (y: number, x: number) =>
    edit({ stencil: rows.map((row, at) => (at === y ? row.with(x, !row[x]) : row)) });
  const columns = rows[0]?.length ?? 1;
  return (
    <fieldset class="stencil">
      <legend>Or draw it</legend>
      <div style={{ "--columns": columns }}>
        {rows.map((row, y) =>
          row.map((isChanged, x) => {
            const [down, right] = [y - (rows.length - 1) / 2, x - (columns - 1) / 2];
            return (
              <input
                type="checkbox"
                class={down || right ? undefined : "middle"}
                aria-label={offsetName(down, right)}
                checked={isChanged}
                onClick={(event) => toggle(y, x) || event.preventDefault()}
              />
            );
          }),
        )}
      </div>
    </fieldset>
  );
}

function offsetName(down: number, right: number): string {
  const steps = [
    down && `${Math.abs(down)} ${down > 0 ? "down" : "up"}`,
    right && `${Math.abs(right)} ${right > 0 ? "right" : "left"}`,
  ];
  return steps.filter(Boolean).join(", ") || "The cell pressed";
}
