import type { JSX } from "preact";
import { Board } from "../board/Board";
import { Legend, Palette } from "../board/Palette";
import { isLettered } from "../board/scene";
import { Tray } from "../board/Tray";
import { useViewport, type Viewport } from "../board/viewport";
import { Action } from "../parts/controls";
import { Backdrop } from "../picture/Backdrop";
import { Corners } from "../picture/Corners";
import { EXAMPLE } from "../state/address";
import { form, lesson, picture, puzzle } from "../state/document";
import { advice, isMoving, isShowingAnswer, moves, position } from "../state/game";
import { boardGestures, tapLever, typeState } from "../state/input";
import { image } from "../state/scan";
import { advisedPlace, isOnPhoto, layout, markup, photo, scene, tray } from "../state/stage";
import { chosenLever, tool } from "../state/tools";
import { pictureView, type Tool } from "../state/view";
import { goalName } from "../words";
import { GoalDrawing } from "./GoalDrawing";

/** The dark plate with the board on it. Its height never depends on what it holds. */
export function Device(): JSX.Element {
  const isWon = isMoving.value && !isShowingAnswer.value && moves.value.length > 0 && position.value.isWon;
  const isFraming = !isMoving.value && (pictureView.value === "corners" || !picture.value?.reading);
  return (
    <section class="device" aria-label="Puzzle" data-won={isWon}>
      {isFraming && picture.value && (image.value ?? picture.value.known) ? (
        <>
          {image.value ? <Corners image={image.value} picture={picture.value} /> : <div class="corners" />}
          <div class="caption">
            <p id="tip">Drag each handle to the middle of a corner cell.</p>
            <Action
              class="small"
              isEnabled={picture.value.reading !== undefined}
              run={() => (pictureView.value = "cells")}
            >
              Done
            </Action>
          </div>
        </>
      ) : (
        <Cells />
      )}
    </section>
  );
}

function Cells(): JSX.Element {
  const viewport = useViewport(layout.value, layout.value.places[advisedPlace.value ?? -1]);
  const crop = isOnPhoto.value ? photo.value?.crop : undefined;
  return (
    <>
      <Board
        layout={layout.value}
        scene={scene.value}
        viewport={viewport}
        gestures={boardGestures()}
        onType={typeState}
        backdrop={crop && image.value && <Backdrop image={image.value} crop={crop} />}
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
        <Goal />
        {viewport.isZoomable && <Zoom viewport={viewport} />}
      </div>
    </>
  );
}

const TIPS: Record<Tool, string> = {
  lights: "Tap the lights to match yours.",
  goal: "Paint the goal. A ? may end in any state.",
  holes: "Tap a cell to remove it, or a hole to fill it.",
  locks: "Tap a button that cannot be pressed.",
  wiring: "Pick a lever, then tap the lights it changes.",
  start: "Tap the cells on which the walk may begin.",
};

function tip(): string {
  const { hasLevers, holdCost } = form.value;
  // A lesson's card says what to do.
  if (lesson.value) return "";
  if (isShowingAnswer.value) return "Tap what is marked, or Next.";
  if (isMoving.value)
    return `Tap ${hasLevers ? "a lever " : ""}to press.${holdCost === undefined ? "" : " A long press is a hold."}`;
  if (isOnPhoto.value) return "Each tag is the state that was read. Tap a wrong one.";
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

function Goal(): JSX.Element {
  const { goal } = form.value;
  return (
    <p class="goal">
      {goal === "drawn" ? (
        <>
          Goal <GoalDrawing width={100} height={36} />
        </>
      ) : (
        `Goal: ${goalName(goal, form.value)}`
      )}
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
