import { expect, test } from "./user";

/** Links that people have shared. Every later version must open them to the same answer. */
const SHARED = {
  "game=classic&board=11110/11101/11101/00011/11011": "6 presses",
  "game=turn-off-lights&board=1100/1000/0000/0001": "1 press and 1 hold",
  "size=3x3&pattern=king&wrap=both&goal=on&press-cost=3": "1 press",
  "pattern=hex&states=3&board=22/222/22": "1 press",
  "wiring=1,2+2,4&goal=00?0&board=1011": "2 presses",
  'rules={"version":1,"graph":[[1,3]]}&board=101': "1 press",
  "on=O&order=alternate&board=OO-": "1 press",
  "game=xl25-knight&board=10000/00100/01000/00000/00000": "1 press",
  "states=3&labels=N,E,S&board=22/20": "1 press",
  "pattern=lines&goal=fewest&board=11/00": "0 lights left on",
  "locked=1&no-self=true&board=101": "1 press",
  "states=4&both-ways=true&board=1": /^1 /,
  "pattern=11/11&fit=true&board=011/011/000": "1 press",
  "locked=-X-&board=111": "No solution",
  "symbols=N,E,S&goal=EE/EN&board=NN/NN": "1 press",
  "states=3&wiring=a:+1*2,2;+b:+2&board=12": "1 press",
  "graph=a+b%0Aa+c&board=101": "1 press",
  "game=xl-25&board=00111/01111/11111/11111/11111": "1 press",
  "game=xl-25-knight&board=01111/11011/10111/11111/11111": "1 press",
  "mode=play&game=mini&board=1101/1000/0000/1000": "0 moves",
  "board=110000000": "1 press",
  "pattern=100010001&board=100010000": "1 press",
  "wiring=1,1,2&board=11": "1 press",
  "wiring=[[2,1],[1,2]]&board=11": "1 press",
};

/** Links with keys that change the looks and not the answer, each with a button that it must show. */
const SHARED_LOOKS = {
  "states=3&labels=N,E,S&board=22/20": "Row 2, column 2, N",
  "symbols=1,2,3&board=33/31": "Row 2, column 2, state 1",
  "game=2000&labels=none": "Row 1, column 1, state 0",
  "wiring=1,2+2&buttons=apart&board=00": "Lever 2: 2",
};

test("shared links keep their meaning", async ({ user }) => {
  await user.open("");
  for (const [link, status] of Object.entries(SHARED)) {
    await user.follow(link);
    await expect(user.status, link).toHaveText(status);
  }
  for (const [link, name] of Object.entries(SHARED_LOOKS)) {
    await user.follow(link);
    await expect(user.button(name), link).toBeVisible();
  }
});

test("every game opens from its thumbnail, under its real name", async ({ user, page }) => {
  await user.open("");
  const games = page.getByRole("region", { name: "A known game" }).getByRole("button");
  const titles = await games.allInnerTexts();
  expect(titles).toEqual(expect.arrayContaining(["Lights Out Cube", "Merlin's Magic Square"]));
  for (const title of titles) {
    await user.button(title).tap();
    await expect(page.getByLabel("Game").locator(":checked")).toHaveText(title);
    await expect(user.status).toHaveText(/Already solved|press/);
    await page.goBack();
  }
});

test("a wiring without a board has the command's shape", async ({ user }) => {
  await user.open("wiring=1,2+2,3");
  await expect(user.board.getByRole("button")).toHaveCount(3);
});

test("back and forward retrace the edits", async ({ user, page }) => {
  await user.open("board=110/100/000");
  await user.button("Clear").click();
  await user.select("Game", "cube");
  await user.expectKey("game", "cube");
  await page.goBack();
  await page.goBack();
  await expect(user.status).toHaveText("1 press");
  await page.goForward();
  await page.goForward();
  await expect(user.board.getByRole("button")).toHaveCount(54);
});

test("quick taps stay within Safari's allowance of history calls", async ({ user, page }) => {
  await page.addInitScript(() => {
    const times: number[] = [];
    for (const name of ["pushState", "replaceState"] as const) {
      const call = history[name].bind(history);
      history[name] = (...parts) => {
        times.push(performance.now());
        if (times.filter((time) => time > performance.now() - 30_000).length > 100)
          throw new Error("too many");
        call(...parts);
      };
    }
  });
  await user.open("board=00");
  await user.cell(1, 1).evaluate((key: HTMLElement) => {
    for (let tap = 0; tap < 151; tap++) key.click();
  });
  await user.expectKey("board", "10");
});

test("a damaged or oversized link gets a message", async ({ user }) => {
  const messages = {
    "game=clasic": 'did you mean "classic"?',
    "game=classic&board=11110/111": "this row has 3 cells",
    "colour=red": "there is no option",
    "counters=true&goal=3": "counters",
    "mode=edit": "solve or play",
    "board=%E0%A4%A": "cannot be opened",
    "size=60000x60000": "too large for this page",
    [`board=${"1".repeat(1_000_000)}`]: "characters long",
  };
  await user.open("");
  for (const [link, message] of Object.entries(messages)) {
    await user.follow(link);
    await expect(user.alert).toContainText(message);
  }
});

test("text from a link or a paste stays text", async ({ user, page }) => {
  const markup = "<em>loud</em>";
  await user.open(`game=${markup}`);
  await expect(user.alert).toContainText(markup);
  await user.paste(JSON.stringify({ version: 1, size: "1x2", wiring: [{ name: markup, cells: [1] }] }));
  await expect(user.lever(1)).toHaveAccessibleName(`Lever 1: ${markup}, 1`);
  await page.reload();
  await expect(user.lever(1)).toHaveAccessibleName(`Lever 1: ${markup}, 1`);
  await expect(page.locator("em")).toHaveCount(0);
});

test("a link with two readings gets a button for each", async ({ user }) => {
  await user.open('board={"110","100","000"}');
  await user.button("TopCoder's holds").tap();
  await user.expectKey("hold-cost", "2");
  await expect(user.status).toHaveText("1 press");
});
