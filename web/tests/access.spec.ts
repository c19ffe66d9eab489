import { expect, sample, test } from "./user";

test("the keyboard alone paints and plays", async ({ user, page }) => {
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await user.open("hold-cost=1&shape=000/0~0/000");
  await press("Tab Tab Tab Tab Tab Tab Tab Tab");
  await expect(user.cell(1, 1)).toBeFocused();
  await press("Space ArrowRight Enter ArrowLeft ArrowDown Space ArrowRight ArrowDown Space");
  await user.expectKey("board", "110/1~0/001");

  await press("Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab ArrowRight");
  await press("Tab Tab Tab Tab Tab Tab h ArrowUp ArrowUp ArrowLeft ArrowLeft Enter");
  await expect(user.status).toHaveText("Solved in par");
});

test("Up and Down visit every row of a hexagon", async ({ user, page }) => {
  await user.open("game=arrow-hard");
  await user.cell(1, 2).focus();
  for (const [key, row] of [...[2, 3, 4, 5, 6, 7].map((row) => ["Down", row]), ["Up", 6], ["Up", 5]]) {
    await page.keyboard.press(`Arrow${key ?? ""}`);
    await expect(page.locator(":focus")).toHaveAccessibleName(new RegExp(`^Row ${row ?? ""},`));
  }
});

test("the focus is never dropped", async ({ user, page }) => {
  await user.open("game=classic&board=10000/00000/00000/00001/00011");
  await expect(user.status).toHaveText("No solution");
  await user.button("Repair").press("Enter");
  await expect(user.status).toHaveText(/press/);
  await expect(user.button("Repair")).toBeFocused();
  await user.button("Step through").press("Enter");
  await expect(user.button("Next")).toBeFocused();
  await user.button("Leave").press("Enter");
  await expect(page.locator(":focus")).toHaveText("Step through");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing, and nothing scrolls sideways, in the ${colorScheme} theme`, async ({
    user,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await user.open("");
    await user.expectAccessible();
    for (const link of [
      "states=3&board=10/00",
      "size=100x100&goal=on",
      "mode=play&game=cube",
      "mode=play&states=3&both-ways=true&board=110",
      "game=none",
      "game=arrow-expert",
      "pattern=lines&locked=2&board=11/00",
    ]) {
      await user.follow(link);
      await user.expectAccessible();
    }
    await user.follow("game=merlin");
    await user.choose("Wiring");
    await user.expectAccessible();
    await user.button("Paste").click();
    await user.expectAccessible();
  });
}

test("while the answer is stepped through, the focus follows the next move", async ({ user, page }) => {
  await user.open("board=110/100/000/001/011");
  await user.button("Step through").tap();
  await user.cell(1, 1).press("Enter");
  await expect(user.cell(5, 3)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(user.answer).toContainText("That is the whole answer");
});

test("with large text, no words are cut off and no buttons overlap", async ({ user, page }) => {
  await user.open("");
  await page.evaluate(() => (document.documentElement.style.fontSize = "150%"));
  await user.button("Nothing: deal me a game to play").tap();
  await expect(user.answer).toContainText("par 5");
  await user.paste(sample("topcoder.txt"));
  const isCut = (part: Element) =>
    part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 4;
  for (const part of [
    user.alert,
    page.locator(".headline"),
    user.button("Show answer"),
    user.button("New board"),
  ])
    expect(await part.evaluate(isCut)).toBe(false);
});
