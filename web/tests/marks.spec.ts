import type { Page } from "@playwright/test";
import { honeycomb } from "./screenshot";
import { expect, test } from "./user";

/** The cells with a mark or a tag that reaches out of them, or towards a neighbour's centre. */
function strays(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const cells = Array.from(document.querySelectorAll("#board .key:not([hidden])"), (key) => {
      const { x, y, width } = key.getBoundingClientRect();
      return { key, x: x + width / 2, y: y + width / 2, half: width / 2 };
    });
    const isInside = (cell: (typeof cells)[number], x: number, y: number) =>
      Math.max(Math.abs(x - cell.x), Math.abs(y - cell.y)) <= cell.half + 0.5 &&
      cells.every(
        (other) => Math.hypot(x - other.x, y - other.y) + 0.5 >= Math.hypot(x - cell.x, y - cell.y),
      );
    const hasStray = (cell: (typeof cells)[number]) =>
      Array.from(cell.key.querySelectorAll(".mark, .tag")).some((mark) => {
        const { left, right, top, bottom } = mark.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        // A mark may be round, and a tag is measured to its corners.
        const [across, down] = mark.matches(".tag")
          ? [
              [top, bottom],
              [left, right],
            ]
          : [[y], [x]];
        const isHeld = (at: number) => isInside(cell, left, at) && isInside(cell, right, at);
        return (
          !across.every(isHeld) || !down.every((at) => isInside(cell, at, top) && isInside(cell, at, bottom))
        );
      });
    return cells.filter(hasStray).map(({ key }) => key.ariaLabel ?? "");
  });
}

const HEXAGON = "2201/20021/420512/3500554/540402/10303/1351";

for (const viewport of [
  { width: 320, height: 568 },
  { width: 1280, height: 800 },
])
  test(`at ${viewport.width} pixels, every mark of every game lies inside its cell`, async ({
    user,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await user.open("game=classic");
    const games = await page
      .getByLabel("Game")
      .locator("option")
      .evaluateAll((options: HTMLOptionElement[]) => options.map(({ value }) => value));
    for (const game of games.filter((name) => name !== "start")) {
      await user.follow(`mode=play&game=${game}`);
      await expect(user.answer).toContainText(/par \d/);
      await user.choose("Solve");
      await expect(user.marked("(press|hold)").first()).toBeVisible();
      expect(await strays(page), game).toEqual([]);
    }
    for (const link of [
      `game=arrow-expert&board=${HEXAGON}`,
      "pattern=1&walk=hex&states=3&board=11/111/11",
      "states=12&both-ways=true&hold-cost=1&wrap=horizontal&board=9,2,4,11,6",
    ]) {
      await user.follow(link);
      await expect(user.marked("(press|hold)").first()).toBeVisible();
      expect(await strays(page), link).toEqual([]);
    }
    await user.follow("game=arrow-expert");
    await user.givePicture(await honeycomb(page, HEXAGON));
    await expect(user.board.locator(".backdrop")).toBeVisible();
    await expect(user.marked("press")).toHaveCount(25);
    expect(await strays(page)).toEqual([]);
  });

test("a cell that is off by any amount is among the suspects, and Repair shows what it changed", async ({
  user,
}) => {
  await user.open(`game=arrow-expert&board=${HEXAGON.replace(/1$/, "2")}`);
  await expect(user.cell(7, 4)).toHaveAccessibleName(/may be wrong/);
  await user.open("game=2000&board=22220/12000/22120/11210/20012");
  await expect(user.cell(1, 4)).toHaveAccessibleName(/may be wrong/);
  await user.button("Repair").tap();
  await expect(user.marked("changed")).toHaveCount(1);
});

test("the marked weights add up to the remainder that the proof states", async ({ user }) => {
  const board = HEXAGON.replace(/1$/, "3");
  await user.open(`game=arrow-expert&board=${board}`);
  await user.button("Why?").tap();
  const states = Array.from(board.replaceAll("/", ""), Number);
  const names = await user.board
    .getByRole("button")
    .evaluateAll((keys) => keys.map((key) => key.ariaLabel ?? ""));
  const weightIn = (name: string) => Number(/weight (\d+)/.exec(name)?.[1] ?? name.includes("marked"));
  const sum = names.reduce((sum, name, cell) => sum + weightIn(name) * (states[cell] ?? 0), 0);
  const [, divisor, remainder] =
    /dividing by (\d+)\. The remainder is (\d+)/.exec(await user.answer.innerText()) ?? [];
  expect(sum % Number(divisor)).toBe(Number(remainder));
});

test("the cube and the Orbix show how they join", async ({ user, page }) => {
  for (const game of ["cube", "orbix"]) {
    await user.open(`game=${game}`);
    await expect(page.getByRole("figure").locator("svg")).toBeVisible();
  }
});
