import type { JSX } from "preact";
import { Board } from "../board/Board";
import { Canvas } from "../board/Canvas";
import { Legend, Palette } from "../board/Palette";
import { isLettered } from "../board/scene";
import { Tray } from "../board/Tray";
import { useViewport, type Viewport } from "../board/viewport";
import { Action } from "../parts/controls";
import { Backdrop } from "../picture/Backdrop";
import { EXAMPLE } from "../state/address";
import { document, form, puzzle, rules } from "../state/document";
import { advice, isMoving, isShowingAnswer, moves, position } from "../state/game";
import { boardGestures, tapLever, typeState } from "../state/input";
import { advisedPlace, layout, markup, photo, scene, tray } from "../state/stage";
import { chosenLever } from "../state/tools";
import { lesson, showsPhoto, type Tool, tool } from "../state/view";
import { goalName } from "../words";

/** The dark plate with the board on it. Its height never depends on what it holds. */
export function Device(): JSX.Element {
  const viewport = useViewport(layout.value, layout.value.places[advisedPlace.value ?? -1]);
  const isWon = isMoving.value && !isShowingAnswer.value && moves.value.length > 0 && position.value.isWon;
  return (
    <section class="device" aria-label="Puzzle" data-won={isWon}>
      <Board
        layout={layout.value}
        scene={scene.value}
        viewport={viewport}
        gestures={boardGestures()}
        onType={typeState}
        backdrop={photo.value && <Backdrop {...photo.value} />}
      />
      {tray.value && (
        <Tray
          levers={tray.value}
          areLines={form.value.pattern === "lines"}
          marks={markup.value.buttons}
          chosen={isMoving.value ? undefined : chosenLever.value}
          followed={advice.value?.rest[0]?.target}
          onTap={tapLever}
        />
      )}
      <StateKey />
      <div class="caption">
        <p id="tip">{tip()}</p>
        {document.value.photo && (
          <Action class="small" run={() => (showsPhoto.value = !showsPhoto.value)}>
            {showsPhoto.value ? "Hide picture" : "Show picture"}
          </Action>
        )}
        <Goal />
        {viewport.isZoomable && <Zoom viewport={viewport} />}
      </div>
    </section>
  );
}

const TIPS: Record<Tool, string> = {
  lights: "Tap the lights to match yours.",
  goal: "Paint the goal. A ? may end in any state.",
  holes: "Tap a cell to remove it, or a hole to fill it.",
  locks: "Tap a button that cannot be pressed.",
  wiring: "Pick a lever, then tap the lights it changes.",
};

function tip(): string {
  const { hasLevers, holdCost } = form.value;
  // A lesson's card says what to do.
  if (lesson.value !== undefined) return "";
  if (isShowingAnswer.value) return "Tap what is marked, or Next.";
  if (isMoving.value)
    return `Tap ${hasLevers ? "a lever " : ""}to press.${holdCost === undefined ? "" : " A long press is a hold."}`;
  const isExample = puzzle.value.link === EXAMPLE && tool.value === "lights";
  return isExample ? "This board is an example. Tap the lights to match yours." : TIPS[tool.value];
}

function StateKey(): JSX.Element | null {
  if (!isLettered(form.value)) return null;
  const isPainting = !isMoving.value && (tool.value === "lights" || tool.value === "goal");
  return isPainting ? (
    <Palette palette={form.value} offersFree={tool.value === "goal"} />
  ) : (
    <Legend palette={form.value} />
  );
}

/** The room for a drawn goal, in CSS pixels. */
const GOAL_ROOM = { width: 100, height: 36, pitch: 14 };

function Goal(): JSX.Element {
  if (form.value.goal !== "drawn") return <p class="goal">Goal: {goalName(form.value.goal, form.value)}</p>;
  const plain = rules.value.layout();
  const pitch = Math.min(GOAL_ROOM.width / plain.width, GOAL_ROOM.height / plain.height, GOAL_ROOM.pitch);
  return (
    <p class="goal">
      Goal
      <span
        role="img"
        aria-label={
          plain.places.length > 100 ? "as drawn" : rules.value.goal.join(" ").replaceAll("-1", "any")
        }
      >
        <Canvas
          layout={plain}
          scene={{ lights: rules.value.goal, palette: form.value, marks: new Map() }}
          pitch={pitch}
        />
      </span>
    </p>
  );
}

function Zoom({ viewport }: { viewport: Viewport }): JSX.Element {
  return (
    <div class="zoom">
      <Action class="round" label="Zoom out" isEnabled={viewport.isZoomed} run={() => viewport.zoomBy(1 / 2)}>
        −
      </Action>
      <Action class="round" label="Zoom in" isEnabled={viewport.canZoomIn} run={() => viewport.zoomBy(2)}>
        +
      </Action>
    </div>
  );
}
