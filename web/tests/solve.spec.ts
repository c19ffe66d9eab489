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

test("a slip in copying is suspected first, once the board is entered, and proven on request", async ({
  user,
  page,
}) => {
  await page.clock.install({ time: 0 });
  await user.open("game=classic&board=11000/10000/00000/00000/00000");
  await expect(user.status).toHaveText("1 press");
  await page.clock.pauseAt(3_600_000);
  await user.cell(5, 5).tap();
  await expect(user.status).toHaveText("Keep going");
  await expect(user.marked("(may be wrong|marked|repair)")).toHaveCount(0);
  await page.clock.runFor(5_000);
  await expect(user.status).toHaveText("Keep going");
  await page.clock.runFor(5_000);
  await page.clock.resume();
  await expect(user.answer).toContainText("a light may be copied wrong");
  // The four corners are alike to every quiet pattern, and no other cell is like them.
  await expect(user.marked("may be wrong")).toHaveCount(4);
  await expect(user.cell(5, 5)).toHaveAccessibleName(/may be wrong/);
  await expect(user.answer).not.toContainText("even number");
  await user.button("Why?").tap();
  await expect(user.answer).toContainText("Every press changes an even number of the marked lights");
  await expect(user.marked("repair")).toHaveCount(1);
  await user.button("Repair").tap();
  await expect(user.status).toHaveText(/press|Already solved/);
});

test("cells look and count as in their game, and are set in one tap or key", async ({ user, page }) => {
  await user.open("game=arrow-expert");
  await expect(user.cell(1, 1)).toHaveAccessibleName(/state 1$/);
  await user.choose("Set state 6");
  await user.cell(1, 1).tap();
  await user.cell(1, 2).focus();
  await page.keyboard.type("611661");
  await user.expectKey("board", "5500/55000/000000/0000000/000000/00000/0000");
  await expect(user.status).toHaveText("1 press");
  await expect(user.marked("press").locator("b")).toHaveAttribute("data-label", "×1");

  await user.open("mode=play&game=2000&board=12000/00000/00000/00000/00000");
  await expect(user.cell(1, 1)).toHaveAccessibleName(/red$/);
  await expect(page.getByRole("img", { name: "Presses go through off, red, green" })).toBeVisible();
});

test("the answer is marked under every tool, and while a lever is looked at", async ({ user }) => {
  await user.open("board=110/100/000");
  for (const tool of ["Goal", "Holes", "Locks", "Wiring"]) {
    await user.choose(tool);
    await expect(user.cell(1, 1)).toHaveAccessibleName(/press$/);
  }
  await user.open("wiring=1,2+2,4&board=1001");
  await user.marked("press").first().tap();
  await expect(user.marked("wired")).toHaveCount(2);
  await expect(user.marked("press")).toHaveCount(2);
});

test("the guide goes on from where you are, and groups repeats", async ({ user }) => {
  await user.open("states=3&board=1100/1000/0002/0022");
  await user.button("Step through").tap();
  await expect(user.answer).toContainText("Press row 1, column 1, 2 times.");
  await user.cell(4, 4).tap();
  await expect(user.answer).toContainText("2 moves to go");
  await user.undo();
  await expect(user.answer).toContainText("3 moves to go");
  await user.button("Next").tap();
  await expect(user.answer).toContainText("Press row 4, column 4.");
  await user.cell(2, 2).tap();
  await user.button("Make it anyway").tap();
  await expect(user.answer).toContainText("Press row 2, column 2, 2 times.");
});

test("ties are counted and shown in turn", async ({ user }) => {
  await user.open("game=xl-25");
  await expect(user.answer).toContainText("One of 4 that are as cheap");
  const seen = new Set<string>();
  for (let turn = 0; turn < 5; turn++) {
    seen.add(await user.board.ariaSnapshot());
    await user.button("Show another").tap();
  }
  expect(seen.size).toBe(4);
});

test("the cube's faces are named, and its cells fit a finger", async ({ user }) => {
  await user.open("game=cube");
  await expect(user.board.getByText("front", { exact: true })).toBeVisible();
  const box = await user.button(/^Front face, row 2, column 2,/).boundingBox();
  expect(box?.width).toBeGreaterThan(34);
});

test("a zoomed board has rulers, and the view follows the move", async ({ user, page }) => {
  const dark = `${"0".repeat(100)}/`.repeat(98);
  await user.open(`board=${dark}${"0".repeat(99)}1/${"0".repeat(98)}11`);
  await expect(user.status).toHaveText("1 press");
  await user.button("Step through").tap();
  for (let zoom = 0; zoom < 4; zoom++) await user.button("Zoom in").tap();
  await expect(user.cell(100, 100)).toBeInViewport();
  for (const ruler of [".rows", ".columns"])
    await expect(page.locator(ruler).getByText("100")).toBeInViewport();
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

test("the best answer shown is the one kept, through Stop and a step through", async ({ user }) => {
  await user.open("size=30x30&pattern=knight&hold-cost=2");
  await user.button("All on").click();
  await expect(user.answer).toContainText("not proven");
  const cost = async () => Number(/cost (\d+)/.exec(await user.answer.innerText())?.[1]);
  const shown = await cost();
  await user.button("Stop").click();
  await user.settle();
  const kept = await cost();
  expect(kept).toBeLessThanOrEqual(shown);
  await user.button("Step through").click();
  await user.button("Leave").click();
  await expect(user.button("Stop")).toBeDisabled();
  expect(await cost()).toBe(kept);

  // This search has minutes, far more than the test waits for the next answer.
  await user.button("Search longer").click();
  await expect(user.button("Stop")).toBeEnabled();
  await user.button("Clear").click();
  await expect(user.status).toHaveText("Already solved");
});
