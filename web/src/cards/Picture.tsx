/** The questions that a picture leaves open, and the means to put its reading right. */

import type { JSX } from "preact";
import { Sample } from "../board/Key";
import { spokenState, statesOf } from "../board/scene";
import { Action } from "../parts/controls";
import { Note, Verdict } from "../parts/Verdict";
import { Backdrop } from "../picture/Backdrop";
import { ChoosePicture } from "../picture/ChoosePicture";
import type { Picture } from "../picture/picture";
import type { Doubt, Reading } from "../picture/reader";
import { edit, form, puzzle } from "../state/document";
import type { Offer } from "../state/notice";
import { forgetPicture, gameThatFits, image, settle, swapStates } from "../state/scan";
import { photo } from "../state/stage";
import { pictureView } from "../state/view";
import { capitalised, sentence } from "../words";

/** Stands in the answer's place until the reading is sure. */
export function Question({ known, reading, failure }: Picture): JSX.Element {
  const doubt = known ? undefined : reading?.doubts[0];
  if (!reading || !doubt) {
    const actions = (
      <>
        <ChoosePicture>Another picture</ChoosePicture>
        <Action run={forgetPicture}>Do without</Action>
      </>
    );
    return (
      <Verdict headline={known ? "Reading…" : "No board"} tone={known ? "busy" : "bad"} actions={actions}>
        {!known && <Note>{failure} Drag the corners, and give the rows and columns below.</Note>}
      </Verdict>
    );
  }
  const [headline, answers] = questionOn(doubt, reading);
  const actions = answers.map(({ label, run }, index) => (
    <Action
      key={label}
      class={index === 0 ? "primary" : undefined}
      takesFocus={index === 0}
      movesOn
      run={run}
    >
      {label}
    </Action>
  ));
  const size = puzzle.value.isHex
    ? `${puzzle.value.lights.length} hexagons`
    : `${form.value.rows}×${form.value.columns} cells`;
  return (
    <Verdict headline={headline} proof={size} actions={actions}>
      {doubt.kind === "looks" && <StateOrder />}
      <Note mark={doubt.kind === "cells" ? "suspect" : undefined}>
        {doubt.kind === "cells" ? "Tap any that differs from your picture." : sentence(doubt.words)}
      </Note>
    </Verdict>
  );
}

function questionOn(
  { kind }: Doubt,
  { states, looks, lookCount }: Reading,
): [question: string, answers: Offer[]] {
  const yes = (label: string) => ({ label, run: () => settle(kind) });
  const game = gameThatFits();
  const games = game ? [{ label: `It is ${game[1]}`, run: () => edit({ game: game[0] }) }] : [];
  switch (kind) {
    case "board":
      return [
        "Is this the board?",
        [yes("Yes"), { label: "Move corners", run: () => (pictureView.value = "corners") }],
      ];
    case "states": {
      const others = lookCount > states ? [lookCount] : states === 2 ? [3] : [];
      const offers = others.map((states) => ({ label: `${states} states`, run: () => edit({ states }) }));
      return ["How many states?", [yes(`${states} states`), ...offers, ...games]];
    }
    case "looks": {
      if (states > 2) return ["Is this their order?", [yes("Yes"), ...games]];
      const [dark = "", lit = ""] = looks.map((colour) => capitalised(colour.replace("-", " ")));
      return ["Which are lit?", [yes(lit), { label: dark, run: () => swapStates(0, 1, kind) }]];
    }
    case "cells":
      return ["Are these right?", [yes("Yes")]];
  }
}

/** Under the answer: the looks and the corners again. */
export function PictureTools({ reading }: Picture): JSX.Element | null {
  if (!reading) return null;
  const game = reading.doubts.length === 0 ? gameThatFits() : undefined;
  const toggle = (view: typeof pictureView.value) => () =>
    (pictureView.value = pictureView.value === view ? "cells" : view);
  return (
    <section class="card" aria-label="Picture">
      {reading.doubts[0]?.kind !== "looks" && <StateOrder />}
      <div class="actions">
        <Action run={toggle("corners")}>{pictureView.value === "corners" ? "Show cells" : "Corners"}</Action>
        <Action run={toggle("hidden")}>
          {pictureView.value === "hidden" ? "Show picture" : "Hide picture"}
        </Action>
        {game && <Action run={() => edit({ game: game[0] })}>It is {game[1]}</Action>}
      </div>
    </section>
  );
}

/** A cell of each state from the picture, in the order of the states. */
function StateOrder(): JSX.Element {
  const palette = form.value;
  const { spots = [], pitch = 0 } = photo.value ?? {};
  return (
    <div class="state-order" role="group" aria-label="The states, in the order of presses">
      {statesOf(palette).map((state) => {
        const spot = spots.find((spot) => spot?.state === state && !spot.isDoubtful);
        return (
          <>
            {state > 0 && (
              <Action
                class="round"
                label={`Swap ${spokenState(state - 1, palette)} and ${spokenState(state, palette)}`}
                run={() => swapStates(state - 1, state)}
              >
                ⇄
              </Action>
            )}
            <span class="specimen">
              {spot && image.value && (
                <Backdrop
                  image={image.value}
                  crop={{ x: spot.x - pitch / 2, y: spot.y - pitch / 2, width: pitch, height: pitch }}
                />
              )}
              <Sample state={state} palette={palette} />
            </span>
          </>
        );
      })}
    </div>
  );
}
