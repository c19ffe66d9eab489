import { expect, test } from "./user";

test("a swipe or a pinch never paints, and overlapping taps all count", async ({ user, page }) => {
  await user.open("size=5x5");
  const at = (row: number, column: number) => user.middle(user.cell(row, column));
  const [a, b, c, d] = [await at(3, 1), await at(3, 2), await at(3, 4), await at(3, 5)];
  await user.touch([a], [a, d]);
  await user.expectKey("board", "00000/00000/10001/00000/00000");
  await user.touch([a], [b], [c]);
  await user.touch([b], [b, c], [b, d]);
  await user.cell(1, 1).dispatchEvent("click");
  await user.expectKey("board", "10000/00000/10001/00000/00000");

  await page.reload();
  await user.touch([await at(5, 3)], [await at(3, 3)], [await at(1, 3)]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await user.expectKey("board", "10000/00000/10001/00000/00000");
});

test("controls stay put when they are tapped", async ({ user, page }) => {
  const taps = [
    ["size=100x100&goal=on", "Zoom in"],
    ["board=10000/00000/00000/00001/00011", "Clear"],
    ["board=10000/00000/00000/00001/00011", "Repair"],
    ["size=30x30&pattern=knight&hold-cost=2&goal=on", "Stop"],
  ] as const;
  for (const [link, name] of taps) {
    await user.open(link);
    await expect(user.status).toHaveText(/press|No solution/);
    const button = user.button(name);
    await button.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const before = await user.middle(button);
    await page.touchscreen.tap(before.x, before.y);
    await user.settle();
    const after = await user.middle(button);
    expect(Math.hypot(after.x - before.x, after.y - before.y), name).toBeLessThan(2);
  }
});

for (const viewport of [
  { width: 375, height: 629 },
  { width: 667, height: 331 },
]) {
  test(`at ${viewport.width}x${viewport.height}, board, answer and next action are in view, clear of a notice`, async ({
    user,
    page,
  }) => {
    await page.setViewportSize(viewport);
    for (const [link, action] of [
      ["game=arrow-expert", "Step through"],
      ["size=30x30&pattern=knight&hold-cost=2&goal=on", "Stop"],
      ["mode=play&game=classic", "New board"],
    ] as const) {
      await user.open(link);
      await expect(user.status).not.toHaveText(/…/);
      await user.button("Copy link").dispatchEvent("click");
      await expect(user.alert).toBeVisible();
      const notice = await page.locator("#notice").boundingBox();
      for (const part of [user.board, user.status, user.button(action)]) {
        await expect(part).toBeInViewport({ ratio: 1 });
        const { x = 0, y = 0, width = 0, height = 0 } = (await part.boundingBox()) ?? {};
        expect(y + height <= (notice?.y ?? 0) || x + width <= (notice?.x ?? 0), `${link}: ${action}`).toBe(
          true,
        );
      }
    }
    const spills = (button: Element) => button.scrollWidth > button.clientWidth;
    expect(await user.button("Show answer").evaluate(spills)).toBe(false);
    await user.paste("OO-");
    for (const part of [page.getByRole("dialog").getByRole("alert"), user.button("Open")])
      await expect(part).toBeInViewport({ ratio: 1 });
  });
}
