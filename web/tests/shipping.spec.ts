/** What a visitor downloads. */

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./user";

/** In gzipped bytes, each counted from an empty cache. */
const BUDGETS = { firstScreen: 500_000, firstAnswer: 1_400_000 };

test("the first screen and the first answer keep to their budgets", async ({ user, page }) => {
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (response) => bodies.push(response.body()));
  const fetched = async () =>
    (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  await user.open("");
  const firstScreen = await fetched();
  await user.button("An example").tap();
  await expect(user.status).toHaveText(/presses/);
  const firstAnswer = await fetched();
  console.log(`Gzipped, the first screen is ${firstScreen} bytes, and the first answer ${firstAnswer}.`);
  expect(firstScreen).toBeLessThan(BUDGETS.firstScreen);
  expect(firstAnswer).toBeLessThan(BUDGETS.firstAnswer);
});

test("a board can be entered while the engine is on its way", async ({ user, page }) => {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/engine*", (route) => released.then(() => route.continue()));
  await user.open("board=110/000/000");
  await user.cell(2, 1).tap();
  await user.expectKey("board", "110/100/000");
  await expect(user.status).toHaveText("Loading the solver…");
  release();
  await expect(user.status).toHaveText("1 press");
});

test("the page ships the licences of what it contains", () => {
  const notices = readFileSync("dist/licences.txt", "utf8");
  for (const part of ["preact", "workbox", "fearless_simd", "wasm-bindgen", "Permission is hereby granted"])
    expect(notices).toContain(part);
});
