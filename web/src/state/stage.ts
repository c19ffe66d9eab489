/** What is on the board, derived from the document, the view and the answer. */

import { computed } from "@preact/signals";
import { MOST_KEYS } from "../board/Board";
import { Markup, type Scene } from "../board/scene";
import type { Lever, Obstacle } from "../editor/types";
import { covers, layoutOn, photoOf, turnedAs } from "../picture/photo";
import { signed } from "../words";
import { explained, isEntering, isPosed, repaired, shownFinding } from "./answer";
import { form, picture, puzzle, rules } from "./document";
import { advice, isMoving, isShowingAnswer, moves, position } from "./game";
import { chosenLever, tool } from "./tools";
import { isNarrow, pictureView } from "./view";

const rulesLayout = computed(() => rules.value.layout(isNarrow.value));

const rows = computed(() => picture.value?.reading?.rows);

/** Where the cells are in the picture, if it has them all. */
export const photo = computed(() => {
  const found = rows.value && photoOf(rows.value);
  return found && covers(found, rulesLayout.value) ? found : undefined;
});

/** The goal and the holes are not in the picture, so their tools put it away. */
export const isOnPhoto = computed(() => {
  const isWanted = pictureView.value !== "hidden" && (isMoving.value || tool.value === "lights");
  return isWanted && photo.value !== undefined && rulesLayout.value.places.length <= MOST_KEYS;
});

export const layout = computed(() => {
  if (!photo.value) return rulesLayout.value;
  const turned = turnedAs(photo.value, rulesLayout.value);
  return isOnPhoto.value ? layoutOn(photo.value, turned) : turned;
});

/** The buttons under the board, if any are there. */
export const tray = computed((): Lever[] | undefined => {
  if (!form.value.hasLevers && (isMoving.value || tool.value !== "wiring")) return undefined;
  return allLevers();
});

function allLevers(): Lever[] | undefined {
  try {
    return rules.value.levers;
  } catch {
    return undefined;
  }
}

/** What the chosen button changes. */
export const wires = computed(() =>
  chosenLever.value === undefined ? [] : (allLevers()?.[chosenLever.value - 1]?.changes ?? []),
);

const report = computed(() => (isPosed.value ? shownFinding.value?.report : undefined));

export const markup = computed(() => {
  const marks = new Markup(form.value);
  if (!isMoving.value || moves.value.length === 0)
    for (const cell of form.value.start) marks.mark("start", cell);
  if (isMoving.value) markAdvice(marks);
  else markAnswer(marks);
  return marks;
});

function markAdvice(marks: Markup): void {
  const { rest = [], repeats = 0 } = advice.value ?? {};
  if (isShowingAnswer.value && !form.value.isOrdered) marks.markLater(rest.slice(repeats));
  marks.markMoves(rest.slice(0, repeats));
  const last = moves.value.findLast(({ kind }) => kind !== "hold");
  if (last && form.value.walk !== "none") marks.mark("here", last.target);
}

function markAnswer(marks: Markup): void {
  for (const [cell, amount] of wires.value)
    marks.mark("wired", cell, form.value.hasDirection ? signed(amount) : "");
  if (picture.value?.reading?.doubts.some(({ kind }) => kind === "cells"))
    rulesLayout.value.places.forEach(({ cell }, place) => {
      if (photo.value?.spots[place]?.isDoubtful) marks.mark("suspect", cell);
    });
  if (repaired.value?.puzzle === puzzle.value)
    for (const cell of repaired.value.cells) marks.mark("changed", cell);
  if (report.value) marks.markMoves(report.value.moves, form.value.isOrdered);
  if (report.value?.obstacle && !isEntering.value) markObstacle(marks, report.value.obstacle);
}

function markObstacle(marks: Markup, { suspects, witness, repair }: Obstacle): void {
  if (explained.value !== puzzle.value) {
    for (const cell of suspects) marks.mark("suspect", cell);
    return;
  }
  witness.forEach((weight, index) => {
    if (weight > 0) marks.mark("witness", index + 1, weight > 1 ? `×${weight}` : "");
  });
  for (const cell of repair) marks.mark("repair", cell);
}

/** The cells of a walk: those of the answer, or those that have been stepped on. */
function path(): number[] {
  if (form.value.walk === "none") return [];
  const walked = isMoving.value ? moves.value : (report.value?.moves ?? []);
  return walked.filter(({ kind }) => kind !== "hold").map(({ target }) => target);
}

export const scene = computed((): Scene => {
  const edited = tool.value === "goal" ? rules.value.goal : puzzle.value.lights;
  return {
    lights: isMoving.value ? position.value.lights : edited,
    palette: form.value,
    marks: markup.value.cells,
    path: path(),
    showsHoles: !isMoving.value && tool.value === "holes",
  };
});

/** The place of the next move, where that is on a cell. */
export const advisedPlace = computed(() => {
  const move = advice.value?.rest[0];
  if (!move || (form.value.hasLevers && move.kind !== "hold")) return undefined;
  return layout.value.places.findIndex(({ cell }) => cell === move.target);
});
