import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { expect, test, type User } from "./user";

test("the keyboard alone paints and plays", async ({ user, page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await user.open("hold-cost=1&shape=000/0~0/000");
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "Tab");
  await expect(user.cell(1, 1)).toBeFocused();
  await press(
    "Space",
    "ArrowRight",
    "Enter",
    "ArrowLeft",
    "ArrowDown",
    "Space",
    "ArrowRight",
    "ArrowDown",
    "Space",
  );
  expect(await user.key("board")).toBe("110/1~0/001");

  await press("Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowRight");
  await press(
    "Tab",
    "Tab",
    "Tab",
    "Tab",
    "Tab",
    "h",
    "ArrowUp",
    "ArrowUp",
    "ArrowLeft",
    "ArrowLeft",
    "Enter",
  );
  await expect(user.status).toHaveText("Solved in par");
});

async function expectAccessible({ page }: User): Promise<void> {
  await expect(page.locator("body")).toHaveAttribute("data-searching", "false");
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing, and nothing scrolls sideways, in the ${colorScheme} theme`, async ({
    user,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    for (const link of [
      "",
      "states=3&board=10/00",
      "size=100x100&goal=on",
      "mode=play&game=cube",
      "game=none",
    ]) {
      await user.open(link);
      await expectAccessible(user);
    }
    await user.open("game=merlin");
    await user.choose("Wiring");
    await expectAccessible(user);
    await user.button("Paste").click();
    await expectAccessible(user);
  });
}

test("the whole page is under 300 kB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  const bytes = files.reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length,
    0,
  );
  console.log(`The page is ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThan(300_000);
});
