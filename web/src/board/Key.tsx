import type { JSX } from "preact";
import type { Place } from "../editor/types";
import { capitalised, placeName } from "../words";
import {
  badgeOf,
  listMarks,
  lookOf,
  type Marks,
  type Palette,
  type Scene,
  spokenMarks,
  spokenState,
  stateAt,
  tagOf,
} from "./scene";

interface KeyProps {
  place: Place;
  index: number;
  scene: Scene;
  isCursor: boolean;
}

/** One cell as a real button, which can be focused and read out. */
export function Key({ place, index, scene, isCursor }: KeyProps): JSX.Element {
  const [state, marks] = [stateAt(scene, place), scene.marks.get(place.cell)];
  const { text, hue } = state === undefined ? { text: "", hue: undefined } : lookOf(state, scene.palette);
  const badge = badgeOf(place, scene.palette);
  return (
    <button
      class="key"
      hidden={state === undefined && !scene.showsHoles}
      tabIndex={isCursor ? 0 : -1}
      aria-label={[
        capitalised(placeName(place)),
        spokenState(state, scene.palette),
        ...(badge ? [badge.spoken] : []),
        ...spokenMarks(marks),
      ].join(", ")}
      data-place={index}
      data-cell={place.cell}
      data-badge={badge?.text}
      data-state={state === undefined ? "hole" : hue === undefined ? "dark" : "lit"}
      style={{ "--x": place.x, "--y": place.y, "--size": place.size, "--hue": hue }}
    >
      <Face text={text} />
      <MarkShapes marks={marks} />
    </button>
  );
}

function Face({ text }: { text: string }): JSX.Element {
  return <span class="face" data-text={text} style={{ "--length": Array.from(text).length || 1 }} />;
}

/** Labels are drawn by the style sheet, as the button that holds the marks says them in words. */
export function MarkShapes({ marks }: { marks: Marks | undefined }): JSX.Element {
  const parts = tagOf(marks);
  const label = parts.join("\n");
  const measures = {
    "--length": label.length,
    "--lines": parts.length,
    "--line": Math.max(...parts.map(({ length }) => length)),
  };
  return (
    <>
      {listMarks(marks).map(([mark]) => (
        <i key={mark} class={`mark ${mark}`} />
      ))}
      {label && <b class="tag" data-label={label} style={measures} />}
    </>
  );
}

/** A state as it looks on the board. */
export function Sample({ state, palette }: { state: number; palette: Palette }): JSX.Element {
  const { text, hue } = lookOf(state, palette);
  return (
    <span class="sample" data-state={hue === undefined ? "dark" : "lit"} style={{ "--hue": hue }}>
      <Face text={text} />
    </span>
  );
}
