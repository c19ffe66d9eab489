import { expect, sample, test } from "./user";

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
  await user.open("");
  for (const [text, status] of PASTES) {
    await user.follow("game=cube");
    await user.paste(text);
    await expect(user.status, text).toHaveText(status);
    await page.reload();
    await expect(user.status, text).toHaveText(status);
  }
});

test("a paste says what it read and which rules it kept", async ({ user }) => {
  await user.open("game=mini");
  await user.paste("111\n100\n100");
  await expect(user.alert).toHaveText("Read a board, 3×3. Kept your rules: opposite edges meet.");
  await expect(user.status).toHaveText("1 press");
  await user.button("Plain rules").tap();
  await user.expectKey("wrap", null);
  await user.expectKey("board", "111/100/100");
});

test("a paste leaves its holds to no other, and its boards stay at hand by name", async ({ user, page }) => {
  await user.open("game=classic");
  await user.paste(sample("topcoder.txt"));
  await expect(user.alert).toHaveText("Read 3 boards, the first 4×4. Its own rules: a hold costs 2.");
  await user.choose("Locks");
  await user.cell(1, 1).tap();
  await user.paste(sample("levels.txt"));
  await expect(user.alert).toHaveText("Read 2 boards, the first 5×5. Plain rules. That dropped the locks.");
  await user.expectKey("game", "classic");
  await user.cell(1, 1).tap();
  await expect(page.getByLabel("Pasted boards").locator("option")).toHaveText([
    "1 of 2: Diamond",
    "2 of 2: Corner",
  ]);
  await user.button("Next board").tap();
  await expect(user.status).toHaveText("No solution");
});

test("symbols last for one paste", async ({ user, page }) => {
  await user.open("");
  await user.paste("00./0../...", "0, O");
  await user.expectKey("board", "110/100/000");
  await user.button("Paste").tap();
  await expect(page.getByLabel("Symbols for on")).toHaveValue("");
  await page.getByLabel("Rows of symbols").fill("010/000/000");
  await user.button("Open").tap();
  await user.expectKey("board", "010/000/000");
});

test("a paste counts as the game's cells do", async ({ user }) => {
  await user.open("game=arrow-hard");
  await user.paste("2211/22111/111111/1111111/111111/11111/1111");
  await expect(user.status).toHaveText("1 press");
});

test("the page takes its own link", async ({ user, page }) => {
  await user.open("game=mini&board=1101/1000/0000/1000");
  const address = page.url();
  const keys = new URL(address).hash.slice(1);
  for (const text of [address, `A hard one\nTry ${address}.`, `www.example.org/unlit/#${keys}`, keys]) {
    await user.open("game=cube");
    await user.paste(text);
    await user.expectKey("game", "mini");
    await expect(user.status).toHaveText("1 press");
  }
});

test("a mistake is named, and can be mended in place", async ({ user, page }) => {
  await user.open("");
  await user.paste("OO-\nO--\n---");
  const error = page.getByRole("dialog").getByRole("alert");
  await expect(error).toContainText("O");
  await expect(error).not.toContainText("--");
  await page.getByRole("textbox", { name: "Symbols for on" }).fill("O");
  await user.button("Open").click();
  await expect(user.status).toHaveText("1 press");
});

test("the clipboard can be pasted straight onto the page", async ({ user, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.open("game=classic");
  await page.evaluate(() => navigator.clipboard.writeText("XX-/X--/---"));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(user.status).toHaveText("1 press");
  expect(await user.copiedLink()).toMatch(/#size=3x3&board=110\/100\/000$/);
  await user.button("Copy link").click();
  await user.button("The puzzle").click();
  await expect(user.alert).toContainText("Link copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("#mode=play&size=3x3");
});

test("text with two readings gets a button for each", async ({ user }) => {
  for (const [reading, board] of [
    [/^A square/, "110/100/000"],
    [/^One row/, "110100000"],
  ] as const) {
    await user.open("");
    await user.paste("110100000");
    await user.expectAccessible();
    await user.button(reading).tap();
    await user.expectKey("board", board);
  }
});

test("pasted boards share a change of rules, and each keeps its own edits", async ({ user }) => {
  await user.open("");
  await user.paste(sample("pack.txt"));
  await user.cell(1, 1).tap();
  await user.button("Next board").tap();
  await user.select("Goal", "on");
  await user.reload();
  await user.select("Pasted boards", "0");
  await user.expectKey("game", "xl-25");
  await user.expectKey("board", "10000/00100/01110/00100/00000");
});

test("a paste keeps what fits, and names what does not", async ({ user }) => {
  await user.open("goal=10/00&locked=2&board=01/00");
  await user.paste('{"version": 1, "wrap": "both", "goal": "10/00"}');
  await user.expectKey("board", "01/00");
  await expect(user.alert).toContainText("That dropped the locks.");
  await user.paste("110/100/000");
  await expect(user.alert).toContainText("That dropped the drawn goal.");
  await user.open("wiring=1,2+3,4");
  await user.paste("110");
  await expect(user.alert).toContainText("That dropped the wiring.");
});
