import type { JSX } from "preact";
import type { Edit } from "../editor/types";
import { Check, LabelledSelect } from "../parts/controls";
import { NumberField, TextField } from "../parts/fields";
import { edit, form, lesson, puzzle } from "../state/document";
import { nextSign, pickUp } from "../state/tools";
import { capitalised, goalName, itemsIn, signed } from "../words";

const PATTERNS = Object.entries({
  plus: "A plus",
  cross: "A cross",
  king: "King's moves",
  knight: "Knight's moves",
  "row-column": "Row and column",
  lines: "A row or a column",
  hex: "Hexagons",
}).concat([
  ["1", "Only its own light"],
  ["drawn", "As drawn"],
  ["wired", "As wired"],
]);
const WRAPS = Object.entries({
  none: "None",
  horizontal: "Left and right",
  vertical: "Top and bottom",
  both: "Both pairs",
});
const ORDERS = Object.entries({ any: "Any", "lit-only": "Lit only", alternate: "Lit, dark, lit…" });
const ENDS = Object.entries({ wrap: "Comes round", stop: "Blocks the move", clamp: "Stays there" });
const WALKS = Object.entries({
  none: "Anywhere",
  plus: "Beside the last",
  king: "A king's move on",
  knight: "A knight's move on",
  cross: "At a corner of the last",
  "row-column": "In line with the last",
  hex: "On the next hexagon",
  drawn: "A drawn step on",
  wired: "Along an edge",
  "1": "Nowhere",
});
/** The others come only from a link or a rules file. */
const OFFERED_WALKS = {
  square: ["none", "plus", "king", "knight", "cross", "row-column"],
  hexagon: ["none", "hex"],
};

/** A goal of one state for all cells is offered for so many of them. */
const MOST_GOALS = 12;

const SIDES: [number, number] = [1, 200];
export const COSTS: [number, number] = [0, 1_000_000];

/** The edit that sets one of the command's options. */
function option(name: string, value: string | number | boolean): Edit {
  return { option: { name, value: String(value) } };
}

/** A lone word such as `NESW` has a symbol for each state. One name alone is only the start of a list. */
function naming(text: string): Edit | undefined {
  const words = itemsIn(text);
  const labels = words.length === 1 ? Array.from(words.join("").match(/\P{M}\p{M}*/gu) ?? []) : words;
  return labels.length === 1 || (words.length === 1 && new Set(labels).size < labels.length)
    ? undefined
    : { labels };
}

function choosePattern(pattern: string): void {
  if (pattern === "wired") pickUp("wiring");
  else edit(pattern === "drawn" ? { stencil: form.value.stencil ?? [[1]] } : option("pattern", pattern));
}

export function RulesForm(): JSX.Element {
  const { rows, columns, pattern, wrap, order, walk, pressCost, holdCost, labels, stencil, ...rest } =
    form.value;
  const walks = OFFERED_WALKS[puzzle.value.isHex ? "hexagon" : "square"];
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
      <LabelledSelect
        label="The next press is"
        value={walk}
        options={WALKS.filter(([name]) => name === walk || walks.includes(name))}
        onChoose={(value) => edit(option("walk", value))}
      />
      <TextField
        label="States of each cell"
        class="half"
        placeholder="Such as 4 7 9"
        value={rest.cellStates.join(" ")}
        faultOf={(text) =>
          /^[\s,/]*(\d{1,3}([\s,/]+|$))*$/.test(text) ? undefined : "Give a number of states for each cell."
        }
        editFor={(text) => ({ cellStates: (text.match(/\d+/g) ?? []).map(Number) })}
      />
      <TextField
        label="Names of the states"
        class="half"
        placeholder="Such as 1 2 3"
        value={labels.join(" ")}
        editFor={naming}
      />
      <EndsField />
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
      {flag("A press counts down", "down", rest.down)}
      <BothWaysField />
    </div>
  );
}

function flag(label: string, name: string, isSet: boolean): JSX.Element {
  return <Check label={label} isChecked={isSet} onChange={(value) => edit(option(name, value))} />;
}

export function BothWaysField(): JSX.Element {
  return flag("A press can also go backwards", "both-ways", form.value.bothWays);
}

export function EndsField(): JSX.Element {
  const choose = (value: string) => edit(option("ends", value));
  return (
    <LabelledSelect
      class="whole"
      label="A light at its first or last state"
      value={form.value.ends}
      options={ENDS}
      onChoose={choose}
    />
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
  const { states, cellStates, goal: present } = form.value;
  const alike = Array.from({ length: cellStates.reduce((a, b) => Math.min(a, b), states) }, (_, state) =>
    String(state),
  );
  const numbered = alike.filter((goal, state) => state > 1 && (state < MOST_GOALS || goal === present));
  const offered = [
    "off",
    "on",
    ...numbered,
    "same",
    "fewest",
    ...(lesson.value && present !== "drawn" ? [] : ["drawn"]),
  ];
  const options = offered.map((goal) => [goal, capitalised(goalName(goal, form.value))] as const);
  return <LabelledSelect label="Goal" value={form.value.goal} options={options} onChoose={choose} />;
}

/** The pattern on a small grid around the cell that is pressed. */
function Stencil({ rows }: { rows: number[][] }): JSX.Element {
  const next = (amount = 0) => (form.value.hasDirection ? nextSign(amount) : Number(amount === 0));
  const step = (y: number, x: number) =>
    edit({ stencil: rows.map((row, at) => (at === y ? row.with(x, next(row[x])) : row)) });
  const columns = rows[0]?.length ?? 1;
  return (
    <fieldset class="stencil">
      <legend>Or draw it</legend>
      <div style={{ "--columns": columns }}>
        {rows.map((row, y) =>
          row.map((amount, x) => {
            const [down, right] = [y - (rows.length - 1) / 2, x - (columns - 1) / 2];
            const isPlain = amount === 0 || amount === 1;
            return (
              <input
                type="checkbox"
                class={down || right ? undefined : "middle"}
                aria-label={offsetName(down, right) + (isPlain ? "" : `, by ${signed(amount)}`)}
                data-amount={isPlain ? undefined : signed(amount)}
                checked={amount !== 0}
                onClick={(event) => step(y, x) || event.preventDefault()}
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
