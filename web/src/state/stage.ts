/** What is on the board, derived from the document, the view and the answer. */

import { computed } from "@preact/signals";
import { MOST_KEYS } from "../board/Board";
import { Markup, type Scene } from "../board/scene";
import type { Lever, Obstacle } from "../editor/types";
import { layoutOn } from "../picture/photo";
import { explained, isEntering, shownFinding } from "./answer";
import { document, form, puzzle, rules } from "./document";
import { advice, isMoving, isShowingAnswer, position } from "./game";
import { chosenLever } from "./tools";
import { isNarrow, lesson, showsPhoto, tool } from "./view";

const plainLayout = computed(() => rules.value.layout(isNarrow.value));

/** The picture under the board. The goal and the holes are not in it, so their tools put it away. */
export const photo = computed(() => {
  const isWanted = showsPhoto.value && (isMoving.value || tool.value === "lights");
  return isWanted && plainLayout.value.places.length <= MOST_KEYS ? document.value.photo : undefined;
});

export const layout = computed(() =>
  photo.value ? layoutOn(photo.value, plainLayout.value) : plainLayout.value,
);

/** The buttons under the board, if any are there. */
export const tray = computed((): Lever[] | undefined => {
  if (!form.value.hasLevers && (isMoving.value || tool.value !== "wiring")) return undefined;
  try {
    return rules.value.levers;
  } catch {
    return undefined;
  }
});

export const markup = computed(() => {
  const marks = new Markup(form.value);
  if (isMoving.value) markAdvice(marks);
  else markAnswer(marks);
  return marks;
});

function markAdvice(marks: Markup): void {
  const { rest = [], repeats = 0 } = advice.value ?? {};
  if (isShowingAnswer.value && form.value.order === "any") marks.markLater(rest.slice(repeats));
  marks.markMoves(rest.slice(0, repeats));
}

function markAnswer(marks: Markup): void {
  const wires = chosenLever.value === undefined ? undefined : tray.value?.[chosenLever.value - 1]?.changes;
  for (const [cell, amount] of wires ?? [])
    marks.mark("wired", cell, form.value.states > 2 ? `+${amount}` : "");
  const report = lesson.value === undefined ? shownFinding.value?.report : undefined;
  if (report) marks.markMoves(report.moves, form.value.order !== "any");
  if (report?.obstacle && !isEntering.value) markObstacle(marks, report.obstacle);
}

function markObstacle(marks: Markup, { suspects, witness, repair }: Obstacle): void {
  if (explained.value !== puzzle.value) {
    for (const cell of suspects) marks.mark("suspect", cell);
    return;
  }
  witness.forEach((weight, index) => {
    if (weight > 0) marks.mark("witness", index + 1, weight > 1 ? String(weight) : "");
  });
  for (const cell of repair) marks.mark("repair", cell);
}

export const scene = computed((): Scene => {
  const edited = tool.value === "goal" ? rules.value.goal : puzzle.value.lights;
  return {
    lights: isMoving.value ? position.value.lights : edited,
    palette: form.value,
    marks: markup.value.cells,
    showsHoles: !isMoving.value && tool.value === "holes",
  };
});

/** The place of the next move, where that is on a cell. */
export const advisedPlace = computed(() => {
  const move = advice.value?.rest[0];
  if (!move || (form.value.hasLevers && move.kind !== "hold")) return undefined;
  return layout.value.places.findIndex(({ cell }) => cell === move.target);
});
