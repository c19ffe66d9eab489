import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build, preview } from "vite";
import { screenshot } from "./screenshot";
import { User } from "./user";

test.use({ serviceWorkers: "allow" });

test("the page installs, takes a new version with no loss in any tab, and works offline", async ({
  page,
  context,
}) => {
  const outDir = mkdtempSync(join(tmpdir(), "unlit-"));
  cpSync("dist", outDir, { recursive: true });
  const server = await preview({
    configFile: false,
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const address = server.resolvedUrls?.local[0] ?? "";
  const [user, other] = [new User(page), new User(await context.newPage())];
  try {
    await page.goto(`${address}#mode=play&board=110/100/000`);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // Tests run in a private window, which installs nothing.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await user.cell(3, 3).tap();
    await other.page.goto(address);
    await other.button("Levers and lamps").tap();
    await other.button("Next").tap();

    // The second version has none of the first one's files.
    await build({ logLevel: "error", build: { outDir, emptyOutDir: true, assetsDir: "newer" } });
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    await expect(user.button("Update")).toBeVisible();
    await user.cell(3, 2).tap();
    await Promise.all([
      page.waitForEvent("load"),
      other.page.waitForEvent("load"),
      user.button("Update").tap(),
    ]);
    await expect(user.status).toHaveText("2 moves");
    await expect(other.status).toHaveText("Copy the lamps");
    await expect(other.page.locator("script")).toHaveAttribute("src", /newer/);
  } finally {
    await server.close();
    rmSync(outDir, { recursive: true });
  }
  await page.goto("about:blank");
  await page.goto(`${address}?ref=x#game=classic`);
  await user.givePicture(await screenshot(page, "11000/10000/00100/01110/00100"));
  await expect(user.status).toHaveText("2 presses");
});
