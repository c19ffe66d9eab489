import { expect, test } from "./user";

const PASTES = [
  ["X X -\r\nX - -\r\n- - -\r\n", "1 press"],
  ['{"1100", "1000", "0000", "0001"}', "1 press and 1 hold"],
  ["[.##.] (3) (1,3) (2) (2,3) (0,2) (0,1) {3,5,4,7}", "2 presses"],
  ["P1\n3 1\n1 1 1\n", "1 press"],
  ["2x2:c421,c", "1 press"],
  ["[[0,0,0],[0,0,0]]", "Already solved"],
  ["220/200/000", "1 press"],
] as const;

test("each format is read, and its link opens to the same answer", async ({ user, page }) => {
  for (const [text, status] of PASTES) {
    await user.open("game=cube");
    await user.paste(text);
    await expect(user.status, text).toHaveText(status);
    await page.reload();
    await expect(user.status, text).toHaveText(status);
  }
});

test("a paste keeps the rules that fit it, and offers each of its boards", async ({ user }) => {
  await user.open("game=mini");
  await user.paste("111\n100\n100\n\n000\n000\n000");
  expect(await user.key("wrap")).toBe("both");
  await expect(user.status).toHaveText("1 press");
  await expect(user.alert).toHaveText("Board 1 of 2.");
  await user.button("Next board").click();
  await expect(user.status).toHaveText("Already solved");
});

test("a mistake is named, and can be mended in place", async ({ user, page }) => {
  await user.open("");
  await user.paste("OO-\nO--\n---");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Line 1, column 1");
  await page.getByLabel("Symbols for on").fill("O");
  await user.button("Open").click();
  await expect(user.status).toHaveText("1 press");
});

test("the clipboard can be pasted straight onto the page", async ({ user, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.open("game=classic");
  await page.evaluate(() => navigator.clipboard.writeText("XX-/X--/---"));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(user.status).toHaveText("1 press");
  await user.button("Copy link").click();
  await expect(user.alert).toContainText("Link copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/#size=3x3&board=110\/100\/000$/);
});
