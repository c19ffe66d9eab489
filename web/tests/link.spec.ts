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
  "mode=play&game=mini&board=1101/1000/0000/1000": "0 moves",
};

test("shared links keep their meaning", async ({ user }) => {
  for (const [link, status] of Object.entries(SHARED)) {
    await user.open(link);
    await expect(user.status, link).toHaveText(status);
  }
});

test("every game opens without a board", async ({ user, page }) => {
  await user.open("");
  const list = page.getByLabel("Game", { exact: true });
  const games = await list
    .locator("option:enabled")
    .evaluateAll((all: HTMLOptionElement[]) => all.map((option) => option.value));
  expect(games).toContain("cube");
  for (const game of games) {
    await user.open(`game=${game}`);
    await expect(list).toHaveValue(game);
    await expect(user.status).toHaveText(/Already solved|press/);
  }
});

test("back and forward retrace the edits", async ({ user, page }) => {
  await user.open("board=110/100/000");
  await user.button("Clear").click();
  await page.getByLabel("Game", { exact: true }).selectOption("cube");
  await page.goBack();
  await page.goBack();
  await expect(user.status).toHaveText("1 press");
  await page.goForward();
  await page.goForward();
  await expect(user.board.getByRole("button")).toHaveCount(54);
});

test("a damaged or oversized link gets a message", async ({ user }) => {
  const messages = {
    "game=clasic": 'did you mean "classic"?',
    "game=classic&board=11110/111": "this row has 3 cells",
    "colour=red": "there is no option",
    "mode=edit": "solve or play",
    "board=%E0%A4%A": "cannot be opened",
    "size=60000x60000": "too large for this page",
    [`board=${"1".repeat(1_000_000)}`]: "characters long",
  };
  for (const [link, message] of Object.entries(messages)) {
    await user.open(link);
    await expect(user.alert).toContainText(message);
  }
});

test("text from a link or a paste stays text", async ({ user, page }) => {
  const markup = "<em>loud</em>";
  await user.open(`game=${markup}`);
  await expect(user.alert).toContainText(markup);
  await user.paste(JSON.stringify({ version: 1, size: "1x2", wiring: [{ name: markup, cells: [1] }] }));
  await expect(user.button(`Button 1: ${markup}`)).toContainText(markup);
  await page.reload();
  await expect(user.button(`Button 1: ${markup}`)).toBeVisible();
  await expect(page.locator("em")).toHaveCount(0);
});
