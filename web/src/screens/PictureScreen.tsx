import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Sample } from "../board/Key";
import { type Marks, type Palette, spokenState, statesOf } from "../board/scene";
import { useViewport } from "../board/viewport";
import { GAMES, Puzzle } from "../editor/puzzle";
import { Action, LabelledSelect, Segments } from "../parts/controls";
import { Field, numberFault } from "../parts/fields";
import { type Headline, Note, Verdict } from "../parts/Verdict";
import { Backdrop } from "../picture/Backdrop";
import { ChoosePicture } from "../picture/ChoosePicture";
import { Corners } from "../picture/Corners";
import { layoutOn, type Photo } from "../picture/photo";
import type { Reading } from "../picture/reader";
import {
  accept,
  ANY_GAME,
  gameThatFits,
  rescan,
  rulesOf,
  type Scan,
  scan,
  scanned,
  stepCell,
  swapStates,
} from "../picture/scan";
import { attempt } from "../state/notice";
import { screen } from "../state/view";
import { sentence } from "../words";

const VIEWS = [
  ["cells", "Correct cells"],
  ["corners", "Move corners"],
] as const;

/** Shows what was read from a picture, and lets the user put it right. */
export function PictureScreen(): JSX.Element | null {
  const [wanted, setView] = useState<(typeof VIEWS)[number][0]>("cells");
  const [present, photo] = [scan.value, scanned.value];
  if (!present) return null;
  const { reading, failure, from } = present;
  const palette = rulesOf(present).rules.form;
  const fitting = gameThatFits(present);
  const view = failure ? "corners" : wanted;
  const actions = (
    <>
      <Action class="primary" isEnabled={reading !== undefined} run={accept}>
        {reading?.doubts.length ? "It is right: solve it" : "Solve it"}
      </Action>
      {fitting && <Action run={() => chooseGame(fitting[0])}>It is {fitting[1]}</Action>}
      <ChoosePicture>Another picture</ChoosePicture>
      <Action run={() => (screen.value = from)}>Cancel</Action>
    </>
  );
  return (
    <main class="workbench" data-searching={!reading && !failure}>
      <div class="toolbar">
        <Segments label="What to put right" value={view} options={VIEWS} onChoose={setView} />
      </div>
      <section class="device" aria-label="Picture">
        {view === "cells" && reading && photo ? (
          <Cells reading={reading} photo={photo} palette={palette} />
        ) : (
          <Corners {...present} />
        )}
        <div class="caption">
          <p id="tip">
            {view === "cells"
              ? "Each tag is the state that was read. Tap a wrong one."
              : "Drag each handle to the middle of a corner cell."}
          </p>
        </div>
      </section>
      <Verdict {...headline(present)} actions={actions}>
        {photo && <StateOrder photo={photo} palette={palette} />}
        {reading?.doubts.map((doubt) => (
          <Note>{sentence(doubt)}</Note>
        ))}
        {photo && <Note>If two states are the wrong way round, tap ⇄.</Note>}
      </Verdict>
      <Known {...present} />
    </main>
  );
}

function headline({ reading, failure }: Scan): Headline {
  if (!reading)
    return failure
      ? { headline: "No board", proof: failure, tone: "bad" }
      : { headline: "Reading…", tone: "busy" };
  const { rows, isHex, doubts } = reading;
  const size = isHex
    ? `${rows.flat().filter(Boolean).length} hexagons`
    : `${rows.length}×${rows[0]?.length ?? 0} cells`;
  return {
    headline: size,
    proof: doubts.length > 0 ? "unsure: check it against your picture" : "check it against your picture",
  };
}

function Cells({
  reading,
  photo,
  palette,
}: {
  reading: Reading;
  photo: Photo;
  palette: Palette;
}): JSX.Element {
  const layout = useMemo(() => {
    let cell = 0;
    const places = reading.rows.flatMap((row, y) =>
      row.map((spot, x) => ({ x, y, row: y + 1, column: x + 1, cell: spot ? ++cell : 0 })),
    );
    return layoutOn(photo, { tile: reading.isHex ? "hexagon" : "square", places });
  }, [reading, photo]);
  const doubtful = photo.spots.flatMap(({ isDoubtful }, index): [number, Marks][] =>
    isDoubtful ? [[index + 1, { suspect: "" }]] : [],
  );
  const tap = (place: number): undefined => {
    stepCell(layout.places[place]?.cell ?? 0);
  };
  return (
    <Board
      layout={layout}
      scene={{ lights: photo.spots.map(({ state }) => state), palette, marks: new Map(doubtful) }}
      viewport={useViewport(layout, undefined)}
      gestures={{ tap }}
      backdrop={<Backdrop {...photo} />}
    />
  );
}

/** A cell of each state from the picture, in the order that presses go through them. */
function StateOrder({
  photo: { image, spots, pitch },
  palette,
}: {
  photo: Photo;
  palette: Palette;
}): JSX.Element {
  return (
    <div class="state-order" role="group" aria-label="The states, in the order of presses">
      {statesOf(palette).map((state) => {
        const spot = spots.find((spot) => spot.state === state && !spot.isDoubtful);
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
              {spot && (
                <Backdrop
                  image={image}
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

function chooseGame(name: string): void {
  const base = name ? Puzzle.open(`game=${name}`) : ANY_GAME;
  void rescan({ base, size: undefined, corners: undefined, states: undefined });
}

/** What the user can tell the reader. */
function Known({ base, reading, size }: Scan): JSX.Element {
  const { game } = base.rules.form;
  const states = reading?.states ?? base.rules.form.states;
  const [rows, columns] = size ?? [reading?.rows.length ?? 5, reading?.rows[0]?.length ?? 5];
  const number = (label: string, value: number, most: number, use: (number: number) => Partial<Scan>) => (
    <Field
      label={label}
      isNumeric
      value={String(value)}
      faultOf={numberFault({ label }, [label === "Rows" ? 1 : 2, most])}
      onType={(text) => text !== undefined && attempt(() => void rescan(use(Number(text))))}
    />
  );
  return (
    <section class="card form" aria-label="What you know">
      {!reading?.isHex && number("Rows", rows, 60, (rows) => ({ size: [rows, columns] }))}
      {!reading?.isHex && number("Columns", columns, 60, (columns) => ({ size: [rows, columns] }))}
      {number("States", states, 12, (states) => ({ states, base: base.edit({ states }).puzzle }))}
      <LabelledSelect
        label="Game"
        value={game ?? ""}
        options={[["", "Another game"], ...GAMES]}
        onChoose={chooseGame}
      />
    </section>
  );
}
