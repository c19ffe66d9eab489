import { expect, test } from "./user";

test("hints win a new board in par", async ({ user }) => {
  await user.open("game=classic");
  await user.choose("Play");
  await expect(user.answer).toContainText("par 5");
  await user.type("Par", "7");
  await user.button("New board").click();
  await expect(user.answer).toContainText("par 7");
  await user.followHints(7);
  await expect(user.status).toHaveText("Solved in par");
});

test("a par that no board has is refused", async ({ user }) => {
  await user.open("mode=play&game=classic");
  await expect(user.answer).toContainText("par 5");
  await user.type("Par", "30");
  await user.button("New board").click();
  await expect(user.alert).toContainText("worst case");
});

test("a hint starts from the position, and undo takes a move back", async ({ user }) => {
  await user.open("mode=play&board=110/100/000");
  await expect(user.answer).toContainText("par 1");
  await user.cell(3, 3).click();
  await user.cell(2, 2).click();
  await user.button("Undo").click();
  await expect(user.status).toHaveText("1 move");
  await user.followHints(2);
  await expect(user.answer).toContainText("3 moves; par 1");
});

test("under the alternate order, hints know whose turn it is", async ({ user }) => {
  await user.open("mode=play&order=alternate&board=001/111/011");
  await expect(user.answer).toContainText("par 3");
  await user.cell(1, 1).click();
  await expect(user.alert).toContainText("breaks the order rule");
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

test("an answer is replayed a step at a time", async ({ user }) => {
  await user.open("wiring=1,2+2,4&board=1001");
  await user.button("Step through").click();
  await expect(user.answer).toContainText("Press button 1. 2 moves to go.");
  await user.button("Next move").click();
  await user.marked("press").click();
  await expect(user.status).toHaveText("Solved in par");
  await user.button("Replay").click();
  await expect(user.cell(1, 1)).toHaveAccessibleName(/on$/);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a tap counts once", async ({ user }) => {
    await user.open("board=110/000/000");
    await user.cell(2, 1).tap();
    await expect(user.status).toHaveText("1 press");
    await user.choose("Play");
    await user.cell(1, 1).tap();
    await expect(user.status).toHaveText("Solved in par");
  });
});
