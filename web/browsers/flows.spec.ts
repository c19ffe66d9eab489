/** The main flows. The tests in `../tests` go into their details, in Chromium. */

import { resolve } from "node:path";
import { Key } from "selenium-webdriver";
import { expect, test } from "./driver";

test("a board is painted and solved, and the edits are undone", async ({ user }) => {
  await user.open("");
  await user.click("Lights Out");
  await user.expectText("status", "Already solved");
  await user.clickCell(1, 1);
  await user.clickCell(1, 2);
  await user.clickCell(2, 1);
  await user.expectText("verdict", "1 pressproven fewest");
  await user.click("Undo");
  await user.expectBoard("11000/00000/00000/00000/00000");
  await user.driver.actions().keyDown(Key.CONTROL).sendKeys("z").keyUp(Key.CONTROL).perform();
  await user.expectBoard("10000/00000/00000/00000/00000");
  await user.click("Redo");
  await user.expectBoard("11000/00000/00000/00000/00000");
  await user.driver.navigate().back();
  await user.expectBoard("10000/00000/00000/00000/00000");
});

test("text is pasted", async ({ user }) => {
  await user.open("");
  await user.click("Text to paste");
  await user.type("Rows of symbols", '{"1100", "1000", "0000", "0001"}');
  await user.click("Open");
  await user.expectText("notice", "a hold costs 2");
  await user.expectText("status", "1 press and 1 hold");
});

test("a link opens, and its answer is stepped through", async ({ user }) => {
  await user.open("states=3&board=1100/1000/0002/0022");
  await user.click("Step through");
  await user.expectText("verdict", "Press row 1, column 1, 2 times.");
  await user.click("Next");
  await user.clickCell(4, 4);
  await user.expectText("verdict", "That is the whole answer.");
  await user.click("Leave");
  await user.expectText("status", "3 presses");
});

test("a long search is stopped, and keeps its answer", async ({ user }) => {
  await user.open("size=30x30&pattern=knight&hold-cost=2&goal=on");
  await user.expectText("verdict", "not proven");
  await user.click("Stop");
  await user.expectText("verdict", "More time may do better.");
  await user.expectText("verdict", "not proven");
});

test("a dealt board is won with hints, through a reload", async ({ user }) => {
  await user.open("mode=play&game=classic");
  await user.expectText("verdict", "par 5");
  for (let move = 1; move <= 5; move++) {
    if (move === 3) await user.driver.navigate().refresh();
    await user.click("Hint");
    await user.clickMarkedPress();
    await user.expectText("verdict", `${move} move`);
  }
  await user.expectText("status", "Solved in par");
});

test("a picture is read, and gets the presses drawn on it, through a reload", async ({ user }) => {
  await user.open("");
  await (await user.find('//input[@type="file"]')).sendKeys(resolve("../samples/shot.png"));
  await user.expectBoard("01001/11100/00001/01111/10111");
  await user.driver.navigate().refresh();
  await user.expectText("status", "9 presses");
  expect(await (await user.find('//canvas[@class="backdrop"]')).isDisplayed()).toBe(true);
});

test("levers are taught, through a reload", async ({ user }) => {
  await user.open("");
  await user.click("Levers and lamps");
  await user.type("Lamps", "3");
  await user.type("Levers", "3");
  await user.click("Next");
  for (const [index, lamps] of [[1, 2], [2, 3], [3]].entries()) {
    await user.click("Next");
    if (index === 1) await user.driver.navigate().refresh();
    await user.expectText("status", `Pull lever ${index + 1}`);
    for (const lamp of lamps) await user.clickCell(1, lamp);
  }
  await user.click("Next");
  await user.click("Solve it");
  await user.expectText("verdict", "Press lever 2,");
});
