import { expect, test } from "./user";

test("hints win a new board in par", async ({ user }) => {
  await user.open("game=classic");
  await user.choose("Play");
  await expect(user.answer).toContainText("par 5");
  await user.type("Par of a new board", "7");
  await user.button("New board").click();
  await expect(user.answer).toContainText("par 7");
  await user.followHints(7);
  await expect(user.status).toHaveText("Solved in par");
});

test("a par that no board has is refused", async ({ user }) => {
  await user.open("mode=play&game=classic");
  await expect(user.answer).toContainText("par 5");
  await user.type("Par of a new board", "30");
  await user.button("New board").click();
  await expect(user.alert).toContainText("worst case");
});

test("a hint starts from the position, and undo takes a move back", async ({ user }) => {
  await user.open("mode=play&board=110/100/000");
  await expect(user.answer).toContainText("par 1");
  await user.cell(3, 3).click();
  await user.cell(2, 2).click();
  await user.undo();
  await expect(user.status).toHaveText("1 move");
  await user.followHints(2);
  await expect(user.answer).toContainText("3 moves; par 1");
});

test("under the alternate order, hints know whose turn it is", async ({ user }) => {
  await user.open("mode=play&order=alternate&board=001/111/011");
  await expect(user.answer).toContainText("par 3");
  await user.cell(1, 1).click();
  await expect(user.alert).toContainText("it is the turn of a lit light");
  await user.cell(3, 3).click();
  await user.button("Hint").click();
  await expect(user.marked("press")).toHaveAccessibleName(/off, press$/);
  await user.followHints(2);
  await expect(user.status).toHaveText("Solved in par");
});

test("a hint after a stray move under the alternate order is legal", async ({ user }) => {
  await user.open("mode=play&order=alternate&board=001/111/011");
  await expect(user.answer).toContainText("par 3");
  await user.cell(2, 2).click();
  await user.button("Hint").click();
  await expect(user.marked("press")).toHaveAccessibleName(/off, press$/);
  await user.followHints(Number(/(\d+) moves? to go/.exec(await user.answer.innerText())?.[1]));
  await expect(user.status).toHaveText("Solved");
});

test("a long press is a hold", async ({ user, page }) => {
  await user.open("mode=play&game=turn-off-lights&board=1100/1000/0000/0001");
  await user.cell(4, 4).hover();
  await page.mouse.down();
  await expect(user.status).toHaveText("1 move, cost 2");
  await page.mouse.up();
  await user.followHints(1);
  await expect(user.status).toHaveText("Solved in par");
});

test("the game and its par outlast a reload, Solve, Back and the answer", async ({ user, page }) => {
  await user.open("mode=play&game=classic");
  await expect(user.answer).toContainText("par 5");
  await user.type("Par of a new board", "8");
  await user.button("New board").tap();
  await expect(user.answer).toContainText("par 8");
  const link = page.url();
  await user.cell(1, 1).tap();
  await user.cell(2, 2).tap();
  const detours = [
    () => page.reload(),
    () => user.choose("Solve").then(() => user.choose("Play")),
    () => user.choose("Solve").then(() => page.goBack()),
    () =>
      user
        .button("Show answer")
        .tap()
        .then(() => user.button("Leave").tap()),
    async () => {
      await user.button("New board").tap();
      await expect(user.status).toHaveText("0 moves");
      await page.goBack();
    },
  ];
  for (const detour of detours) {
    await detour();
    await expect(user.status).toHaveText("2 moves");
    await expect(page.getByLabel("Par of a new board")).toHaveValue("8");
    expect(page.url()).toBe(link);
  }
  await user.undo();
  await expect(user.status).toHaveText("1 move");
});

test("showing the answer is named as such, and is no win", async ({ user }) => {
  await user.open("mode=play&wiring=1,2+2,4&board=1001");
  await user.button("Show answer").tap();
  await expect(user.answer).toContainText("Press lever 1.");
  await user.button("Next").tap();
  await user.marked("press").tap();
  await expect(user.answer).toContainText("That is the whole answer");
  await expect(user.status).toHaveText("Showing the answer");
  await user.button("Leave").tap();
  await expect(user.status).toHaveText("0 moves");
});

test("rules with few pars still get a board", async ({ user }) => {
  await user.open("mode=play&size=3x3&pattern=king&wrap=both");
  await expect(user.answer).toContainText("par 1");
  await expect(user.status).toHaveText("0 moves");
});

test("Solve does not wait for a deal", async ({ user, page }) => {
  // With no engine, the deal never ends.
  await page.route("**/engine*", () => undefined);
  await user.open("mode=play&game=classic");
  await expect(user.status).toHaveText("Dealing…");
  await user.choose("Solve");
  await expect(user.status).toHaveText("Loading the solver…");
});

for (const part of ["worker", "engine"])
  test(`the page says so if its ${part} fails to load`, async ({ page }) => {
    await page.route(`**/${part}*`, (route) => route.abort());
    await page.goto("./#board=11");
    await expect(page.getByRole("region", { name: "Answer" })).toContainText("could not be loaded");
    await page.goto("./#mode=play&game=mini");
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
  });

test("Play states its rules and pars, and refuses a move in a player's words", async ({ user, page }) => {
  await user.open("mode=play&order=lit-only&board=110/100/000");
  await expect(page.getByRole("region", { name: "Rules" })).toContainText("Only lit lights can be pressed");
  await user.cell(3, 3).tap();
  await expect(user.alert).toHaveText("That light is dark, and only lit ones can be pressed.");
  await user.open("mode=play&game=classic");
  await expect(page.getByRole("region", { name: "Rules" })).toContainText("Pars go up to 15");
  await user.open("mode=play&game=2000");
  await expect(page.getByRole("region", { name: "Rules" })).toContainText(/Pars go up to \d+( or more)?\.$/);
});

test("H holds once however long it is down, and after a hint too", async ({ user, page }) => {
  await user.open("mode=play&hold-cost=1&board=000/000/001");
  await user.button("Hint").click();
  await expect(user.cell(3, 3)).toHaveAccessibleName(/hold$/);
  await page.keyboard.press("h");
  await expect(user.status).toHaveText("Solved in par");
  await user.button("Restart").click();
  await user.cell(1, 1).click({ button: "right" });
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("h");
  await expect(user.status).toHaveText("2 moves");
});

test("a press can go backwards, and a locked one not at all", async ({ user }) => {
  await user.open("mode=play&states=4&both-ways=true&locked=3&board=110");
  await user.cell(1, 3).tap();
  await expect(user.alert).toHaveText("That button is locked.");
  await user.choose("Backwards");
  await user.cell(1, 1).tap();
  await expect(user.status).toHaveText("Solved in par");
});

test("games that earlier releases saved go on", async ({ user, page }) => {
  const links = [
    "game=classic&board=11111/11011/00000/11111/01010",
    "game=xl25-knight&board=10000/00100/01000/00000/00000",
    "size=1x9&pattern=100010001&board=100010000",
  ];
  const games = links.map((link) => ({ link, moves: [{ kind: "press", target: 2 }], par: 4 }));
  await user.open("");
  await page.evaluate((text) => localStorage.setItem("unlit-games", text), JSON.stringify(games));
  for (const link of links) {
    await user.open(`mode=play&${link}`);
    await expect(user.status, link).toHaveText("1 move");
    await expect(page.getByLabel("Par of a new board")).toHaveValue("4");
  }
});

test("a drawn goal is large enough to play by", async ({ user }) => {
  await user.open("mode=play&game=merlin");
  const goal = await user.answer.getByRole("img", { name: "1 1 1 1 0 1 1 1 1" }).boundingBox();
  expect(goal?.height).toBeGreaterThan(120);
});
