import { expect, test } from "./user";

test("taps and drags paint, and the answer follows", async ({ user, page }) => {
  await user.open("game=classic");
  await expect(user.status).toHaveText("Already solved");
  await user.cell(3, 2).hover();
  await page.mouse.down();
  await user.cell(3, 4).hover();
  await page.mouse.up();
  await user.cell(2, 3).click();
  await user.cell(4, 3).click();
  expect(await user.key("board")).toBe("00000/00100/01110/00100/00000");
  await expect(user.status).toHaveText("1 press");
  await expect(user.answer).toContainText("proven fewest");
  await expect(user.marked("press")).toHaveAccessibleName("Row 3, column 3, on, press");
});

test("repeats, holds and order are marked", async ({ user }) => {
  await user.open("states=3&board=110/100/000");
  await expect(user.cell(1, 1)).toHaveAccessibleName(/state 1, press 2 times$/);
  await user.open("game=turn-off-lights&board=1100/1000/0000/0001");
  await expect(user.answer).toContainText("cost 3, proven cheapest");
  await expect(user.cell(4, 4)).toHaveAccessibleName(/hold$/);
  await user.open("order=lit-only&board=0011");
  await expect(user.cell(1, 4)).toHaveAccessibleName(/press on turn 1$/);
});

test("an unsolvable board shows its reason, and one tap repairs it", async ({ user }) => {
  await user.open("game=classic&board=10000/00000/00000/00000/00000");
  await expect(user.status).toHaveText("No solution");
  await expect(user.answer).toContainText("Every press changes an even number of the marked lights");
  await expect(user.cell(1, 1)).toHaveAccessibleName(/marked/);
  await expect(user.marked("repair")).toHaveCount(1);
  await user.button("Repair the board").click();
  await expect(user.status).toHaveText(/press|Already solved/);
});

test("the form changes the rules and keeps the lights", async ({ user, page }) => {
  await user.open("board=110/100/000");
  await user.type("Columns", "4");
  await user.type("States", "12");
  await page.getByLabel("Edges that meet").selectOption("both");
  await page.reload();
  expect(await user.key("wrap")).toBe("both");
  await expect(user.cell(1, 2)).toHaveAccessibleName(/state 1/);
  await expect(user.cell(3, 4)).toHaveAccessibleName(/state 0/);

  await user.type("States", "2");
  await page.getByLabel("A press changes").selectOption("hex");
  expect(await user.key("board")).toBe("110/1000/000");
  await user.type("Hold cost", "2");
  await page.getByLabel("Order of presses").selectOption("lit-only");
  await expect(user.alert).toContainText("cannot be used with holds");
  await expect(page.getByLabel("Order of presses")).toHaveValue("any");
});

test("holes and goals are painted", async ({ user }) => {
  await user.open("board=110/100/001");
  await user.choose("Goal");
  await user.cell(1, 3).click();
  await user.cell(1, 3).click();
  await user.choose("Holes");
  await user.cell(3, 3).click();
  expect([await user.key("goal"), await user.key("board")]).toEqual(["00?/000/00~", "110/100/00~"]);
  await expect(user.status).toHaveText("1 press");
});

test("buttons are wired by tapping their lights", async ({ user }) => {
  await user.open("board=1001");
  await user.choose("Wiring");
  await user.button("Start afresh").click();
  await user.cell(1, 1).click();
  await user.cell(1, 2).click();
  await user.button("Add button").click();
  await user.cell(1, 2).click();
  await user.cell(1, 4).click();
  expect(await user.key("wiring")).toBe("1,2 2,4");
  await user.choose("Lights");
  await expect(user.status).toHaveText("2 presses");
  await expect(user.marked("press")).toHaveText([/^1/, /^2/]);
});

test("a 100x100 board is painted and solved", async ({ user, page }) => {
  await user.open("size=100x100");
  const { x = 0, y = 0, width = 0 } = (await user.board.boundingBox()) ?? {};
  await page.mouse.move(x + width * 0.005, y + width * 0.005);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.995, y + width * 0.005, { steps: 5 });
  await page.mouse.up();
  expect((await user.key("board"))?.split("/").slice(0, 2)).toEqual(["1".repeat(100), "0".repeat(100)]);
  await expect(user.status).toHaveText(/^\d+ presses$/);
});

test("a long search shows its progress, stops, and is dropped by a change", async ({ user }) => {
  // It has too many solutions for a proof.
  await user.open("size=123x123");
  await user.button("All on").click();
  await expect(user.answer).toContainText(/best \d+, at least \d+/);
  await expect(user.answer).toContainText("not proven");
  await user.button("Stop").click();
  await expect(user.button("Stop")).toBeHidden();
  await expect(user.status).toHaveText(/^\d+ presses$/);

  // This search has five minutes, far more than the test waits for the next answer.
  await user.button("Search longer").click();
  await expect(user.button("Stop")).toBeVisible();
  await user.button("Clear").click();
  await expect(user.status).toHaveText("Already solved");
});
