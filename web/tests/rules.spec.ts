/** End stops, walks, dials that count down or differ, amounts and tiles. */

import { expect, sample, test } from "./user";

/** Each link with its par. Every later version must open them to the same one. */
const PARS = {
  "states=3&ends=stop&goal=2&wiring=1,2*-1+2&board=00": 6,
  "states=3&ends=clamp&goal=2&board=012": 2,
  "pattern=1&walk=plus&start=1&board=111/0~1": 4,
  "states=5&down=true&board=220": 2,
  "states=4,7,9&pattern=1&board=357": 5,
  "states=5&pattern=1,-2,1&board=424": 1,
  [`rules=${encodeURIComponent(sample("tiles.json"))}&board=111/001`]: 1,
};

test("a link with each rule is solved, and won in par with hints", async ({ user, page }) => {
  await user.open("");
  for (const [link, par] of Object.entries(PARS)) {
    await user.follow(link);
    await expect(user.status, link).toHaveText(new RegExp(`^${par} press`));
    await user.choose("Play");
    await user.followHints(par);
    await expect(user.status, link).toHaveText("Solved in par");
    await user.open(new URL(page.url()).hash.slice(1));
    await expect(user.status, link).toHaveText("Solved in par");
  }
});

test("moves between stops are listed in the order of play, and one past a stop is refused", async ({
  user,
}) => {
  await user.open("states=3&ends=stop&goal=2&wiring=1,2*-1+2&buttons=apart&board=01");
  await expect(user.answer.getByRole("listitem").last()).toContainText("Press lever 2");
  await expect(user.marked("press on turn")).toHaveCount(2);
  await user.choose("Play");
  await user.lever(1).tap();
  await user.lever(1).tap();
  await expect(user.alert).toHaveText("That would take a light past its first state.");
  await expect(user.status).toHaveText("1 move");
});

test("a floor is set up from the first screen, and its walk is drawn as a path", async ({ user }) => {
  await user.open("");
  await user.button("A floor to walk").tap();
  await user.type("Rows", "2");
  await user.type("Columns", "2");
  await user.choose("Start");
  await user.cell(2, 1).tap();
  await user.expectKey("start", "3");
  await expect(user.cell(2, 1)).toHaveAccessibleName(/start, press on turn 1$/);
  await expect(user.board.locator(".path")).toBeVisible();
  await user.expectAccessible();
  await user.choose("Play");
  await user.cell(1, 1).tap();
  await expect(user.alert).toHaveText("The walk must begin at a start.");
  await user.cell(2, 1).tap();
  await user.cell(1, 2).tap();
  await expect(user.alert).toHaveText("That is not one step from your last press.");
});

test("the form sets each rule, and a dial goes round its own states", async ({ user, page }) => {
  await user.open("size=1x3");
  await user.type("States of each cell", "3 7 9");
  await user.expectKey("states", "3,7,9");
  for (let tap = 0; tap < 4; tap++) await user.cell(1, 1).tap();
  await expect(user.cell(1, 1)).toHaveAccessibleName(/state 1, of 3 states/);
  await page.getByRole("checkbox", { name: "A press counts down" }).tap();
  await page.getByRole("checkbox", { name: "1 left", exact: true }).tap();
  await user.select("A light at its first or last state", "clamp");
  await user.select("The next press is", "plus");
  await user.select("Goal", "2");
  const keys = { down: "true", pattern: "0,1,0/-1,1,1/0,1,0", ends: "clamp", walk: "plus", goal: "2" };
  for (const [key, value] of Object.entries(keys)) await user.expectKey(key, value);
});

test("where only the order stands in the way, the proof says so", async ({ user }) => {
  await user.open("pattern=1&walk=plus&board=1~1");
  await expect(user.status).toHaveText("No solution");
  await user.button("Why?").tap();
  await expect(user.answer).toContainText("no sequence that is a walk");
});

test("what a screen cannot show is refused, with the reason", async ({ user }) => {
  await user.open("states=1000&size=1x2");
  await expect(user.alert).toContainText("at most 255 states");
});
