import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { preview } from "vite";
import { User } from "./user";

test.use({ serviceWorkers: "allow" });

test("the page installs, takes a new version without losing the game, and works offline", async ({
  page,
}) => {
  let release = 1;
  const server = await preview({
    configFile: false,
    preview: { host: "127.0.0.1", port: 0 },
    plugins: [
      {
        name: "releases",
        configurePreviewServer({ middlewares }) {
          middlewares.use("/sw.js", (_, response) => {
            response.setHeader("Content-Type", "text/javascript");
            response.end(`${readFileSync("dist/sw.js", "utf8")}\n// ${release}`);
          });
        },
      },
    ],
  });
  const [user, address] = [new User(page), server.resolvedUrls?.local[0] ?? ""];
  try {
    await page.goto(`${address}#mode=play&board=110/100/000`);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // Tests run in a private window, which installs nothing.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await user.cell(3, 3).tap();

    release = 2;
    await page.reload();
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    await Promise.all([page.waitForEvent("load"), user.button("Update").tap()]);
    await expect(user.status).toHaveText("1 move");
  } finally {
    await server.close();
  }
  await page.goto("about:blank");
  await page.goto(`${address}#game=mini&board=1101/1000/0000/1000`);
  await expect(user.status).toHaveText("1 press");
});
