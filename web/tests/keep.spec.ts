/** Nothing that the user made is lost by Undo, Back or a reload. */

import { screenshot } from "./screenshot";
import { dice, expect, sample, test, type User } from "./user";

/** All that the user made, as far as the screen shows it. Marks are left out, since they are the solver's. */
function seen({ page }: User): Promise<string> {
  return page.evaluate(() => {
    const all = (selector: string) => Array.from(document.querySelectorAll<HTMLElement>(selector));
    const status = document.getElementById("status")?.textContent ?? "";
    return JSON.stringify({
      lights: all("#board .key").map(({ dataset }) => dataset.state),
      levers: all(".chip small").map(({ dataset }) => dataset.text),
      fields: all("main select, main input[type=text]").map((field) => (field as HTMLInputElement).value),
      cards: all("main > section").map(({ ariaLabel }) => ariaLabel),
      status: /move|Pull|lamps|Count|Showing/.test(status) ? status : "",
    });
  });
}

async function retrace(user: User, seed: number): Promise<void> {
  const { page } = user;
  await user.open("board=110/100/001");
  const [pick, picture] = [dice(seed), await screenshot(page, "11000/10000/00100/01110/00100")];
  const made = [await seen(user)];
  const entry = () => page.evaluate(() => history.state as number);
  const step = async (act: () => Promise<void>) => {
    const before = await entry();
    await act();
    await expect(page.getByText("Opening the picture…")).toBeHidden();
    await user.settle();
    if ((await entry()) > before) made.push(await seen(user));
  };
  const tap = (name: RegExp) =>
    step(async () => {
      const choices = page.getByRole("button", { name });
      await expect(choices.first()).toBeEnabled();
      await choices.nth(pick(await choices.count())).click();
    });
  const CELL = /^Row /;
  const errands = [
    [() => step(() => user.paste(sample("pack.txt"))), CELL, /^Next board$/],
    [() => step(() => user.givePicture(picture)), CELL, /^Swap off and on$/],
    [/^New puzzle$/, /^Levers and lamps$/, /^Next$/, CELL, /^Next$/, CELL],
    [/^New puzzle$/, /^A grid of lights$/, () => step(() => user.choose("Play")), CELL, CELL],
  ];
  while (errands.length > 0) {
    for (const act of errands.splice(pick(errands.length), 1).flat()) {
      await (act instanceof RegExp ? tap(act) : act());
      if (pick(4) > 0) continue;
      await user.reload();
      await expect.poll(() => seen(user)).toBe(made.at(-1));
    }
  }
  expect(made.length).toBeGreaterThan(15);
  for (const expected of made.toReversed().slice(1)) {
    if (pick(5) === 0) await user.reload();
    await (pick(2) ? page.goBack() : page.keyboard.press("ControlOrMeta+z"));
    await expect.poll(() => seen(user)).toBe(expected);
  }
  for (const expected of made.slice(1)) {
    await page.keyboard.press("ControlOrMeta+y");
    await expect.poll(() => seen(user)).toBe(expected);
  }
}

for (const seed of [7, 8, 9])
  test(`random run ${seed} over all screens is retraced by Undo and Back alike, through reloads`, ({
    user,
  }) => retrace(user, seed));

test("a game outlasts two taps on a cell in Solve", async ({ user }) => {
  await user.open("mode=play&board=110/100/001");
  for (const column of [1, 2, 3]) await user.cell(2, column).tap();
  await user.choose("Solve");
  await user.cell(1, 1).tap();
  await user.cell(1, 1).tap();
  await user.choose("Play");
  await expect(user.status).toHaveText("3 moves");
});

test("the answer and the place in it outlast a reload and a stray tap", async ({ user }) => {
  await user.open("size=30x30&pattern=knight&hold-cost=2&goal=on");
  await expect(user.answer).toContainText("not proven");
  await user.button("Stop").tap();
  await user.settle();
  const answer = await user.answer.innerText();
  await user.reload();
  await expect(user.answer).toHaveText(answer, { useInnerText: true });

  await user.button("Step through").dblclick();
  await user.button("Next").tap();
  const place = await user.answer.innerText();
  await user.reload();
  await user.board.locator(".key:not(:has(.mark))").first().dispatchEvent("click");
  await expect(user.alert).toHaveText("That move is not marked.");
  await expect(user.answer).toHaveText(place, { useInnerText: true });
  await user.undo();
  await expect(user.button("From the start")).toBeDisabled();
});

test("Undo goes from a dealt board back to Solve", async ({ user, page }) => {
  await user.open("game=classic");
  await user.choose("Play");
  await expect(user.status).toHaveText("0 moves");
  await user.undo();
  await expect(page.getByRole("radio", { name: "Solve" })).toBeChecked();
});

test("what each release stored as the last puzzle opens", async ({ user, page }) => {
  const puzzle = { $link: "size=1x2&wiring=1,2+-&buttons=apart&board=11" };
  const document = {
    screen: "solve",
    puzzle,
    moves: [],
    lesson: { step: 2, before: [0, 0], isBackwards: false },
  };
  for (const [key, value, status] of [
    ["unlit-last", "size=3x3&board=110/100/000", "1 press"],
    ["unlit-document", JSON.stringify(document), "Pull lever 1"],
  ] as const) {
    await user.open("");
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [key, value] as const);
    await user.open("");
    await user.button("Your last puzzle").tap();
    await expect(user.status).toHaveText(status);
  }
});

test("a stored paste opens with each board as it was left", async ({ user, page }) => {
  const base = { $link: "size=3x3" };
  const source = { base, text: "110\n100\n000\n\n111\n111\n111", given: [] };
  const pasted = { source, index: 0, left: { 1: { $link: "size=3x3&board=110/101/011" } } };
  const puzzle = { $link: "size=3x3&board=110/100/000" };
  const stored = JSON.stringify({ screen: "solve", puzzle, moves: [], own: base, pasted });
  await user.open("");
  await page.evaluate((value) => localStorage.setItem("unlit-document", value), stored);
  await user.open("");
  await user.button("Your last puzzle").tap();
  await expect(user.status).toHaveText("1 press");
  await user.button("Next board").tap();
  await expect(user.status).toHaveText("2 presses");
});

test("a stored picture opens with its reading and its corrections", async ({ user, page }) => {
  const spot = (x: number, state: number) => ({ x, y: 180, radius: 26, state, isDoubtful: false });
  const [left, right] = [
    [80, 180],
    [200, 180],
  ];
  const reading = {
    isHex: false,
    states: 2,
    rows: [[spot(80, 1), spot(140, 1), spot(200, 1)]],
    corners: [left, right, right, left],
    looks: ["blue", "yellow"],
    lookCount: 2,
    doubts: [{ kind: "board", words: "unsure that this is the board" }],
  };
  const picture = { file: "1 0.5", looks: reading.looks, corrections: [spot(200, 1)], reading };
  const stored = { screen: "solve", puzzle: { $link: "size=1x3&board=111" }, moves: [], picture };
  await user.open("");
  await page.evaluate(
    async ({ stored, bytes }) => {
      localStorage.setItem("unlit-document", stored);
      const opening = indexedDB.open("unlit");
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("pictures").put(new Uint8Array(bytes).buffer, "1 0.5");
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    { stored: JSON.stringify(stored), bytes: [...(await screenshot(page, "110"))] },
  );
  await user.open("");
  await user.button("Your last puzzle").tap();
  await expect(user.board.locator(".backdrop")).toBeVisible();
  await user.button("Yes").tap();
  await expect(user.status).toHaveText("1 press");
});

test("a full device keeps the games and the puzzle that it has", async ({ user, page }) => {
  await user.open("mode=play&board=110/100/001");
  await user.cell(2, 2).tap();
  await expect(user.status).toHaveText("1 move");
  const kept = () =>
    page.evaluate(() => ["unlit-games", "unlit-document"].map((key) => localStorage.getItem(key)));
  const before = await kept();
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("other", (localStorage.getItem("other") ?? "") + "x".repeat(size));
      } catch {
        // The next is half as long.
      }
    }
  });
  await user.cell(1, 3).tap();
  await expect(user.status).toHaveText("2 moves");
  expect(await kept()).toEqual(before);
});

test("a reload tries again after the engine failed to load", async ({ page }) => {
  await page.route("**/engine*", (route) => route.abort(), { times: 1 });
  await page.goto("./#board=11");
  await expect(page.getByRole("status")).toHaveText("No answer");
  await page.reload();
  await expect(page.getByRole("status")).toHaveText("1 press");
});
