import type { JSX } from "preact";
import { brush } from "../state/view";
import { Sample } from "./Key";
import { FREE, type Palette as States, spokenState, statesOf } from "./scene";

/** The key to the states, in the order that presses go through them. */
export function Legend({ palette }: { palette: States }): JSX.Element {
  const states = palette.down ? statesOf(palette).reverse() : statesOf(palette);
  const order = states.map((state) => spokenState(state, palette)).join(", ");
  return (
    <div class="palette legend" role="img" aria-label={`Presses go through ${order}`}>
      {states.map((state) => (
        <Sample state={state} palette={palette} />
      ))}
    </div>
  );
}

/** The same key, from which to pick the state that a tap sets. */
export function Palette({ palette, offersFree }: { palette: States; offersFree: boolean }): JSX.Element {
  const states = [undefined, ...statesOf(palette), ...(offersFree ? [FREE] : [])];
  return (
    <fieldset class="palette" aria-label="What a tap sets">
      {states.map((state) => (
        <label>
          <input
            type="radio"
            name="brush"
            aria-label={state === undefined ? "The next state" : `Set ${spokenState(state, palette)}`}
            checked={brush.value === state}
            onChange={() => (brush.value = state)}
          />
          {state === undefined ? <span class="sample next" /> : <Sample state={state} palette={palette} />}
        </label>
      ))}
    </fieldset>
  );
}
