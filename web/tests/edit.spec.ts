import { dice, expect, sample, test, type User } from "./user";

test("levers keep their names, costs and amounts, and stay levers", async ({ user, page }) => {
  await user.open("");
  await user.paste(sample("levers.json"));
  const start = page.url();
  const crank = /^Lever 4: crank, 1 4×2, cost 3/;
  await expect(user.lever(4)).toHaveAccessibleName(crank);
  await user.type("Columns", "5");
  await page.reload();
  await expect(user.lever(4)).toHaveAccessibleName(crank);
  await user.type("Columns", "4");
  await expect.poll(() => page.url()).toBe(start);

  await user.choose("Wiring");
  await user.lever(4).tap();
  await user.cell(1, 2).tap();
  await expect(user.lever(4)).toHaveAccessibleName(/^Lever 4: crank, 1 2 4×2, cost 3/);
  await expect(user.lever(5)).toHaveAccessibleName(/^Lever 5: pedal, 4, cost 5/);
});

test("holes outlast a change of size, and the 1 on the way to 12 crops nothing", async ({ user }) => {
  await user.open("board=110/100/001");
  await user.choose("Holes");
  await user.cell(2, 2).tap();
  await user.type("Rows", "12");
  await user.expectKey("board", `110/1~0/001${"/000".repeat(9)}`);
  await expect(user.alert).toBeHidden();
  await user.undo();
  await user.expectKey("board", "110/1~0/001");
});

test("nothing is lost without a word, and Undo brings it back", async ({ user, page }) => {
  await user.open("wrap=both&board=111/000/000");
  await user.select("A press changes", "hex");
  await expect(user.alert).toHaveText("That dropped the edges that meet and 1 lit cell.");
  await page.keyboard.press("ControlOrMeta+z");
  await user.expectKey("wrap", "both");
  await user.expectKey("board", "111/000/000");
  await user.button("Redo").tap();
  await user.expectKey("pattern", "hex");

  await user.open("wiring=1,2+2,4&board=1001");
  await user.select("Game", "mini");
  await expect(user.alert).toHaveText("That dropped your own rules and the lights.");
  await user.button("Undo").last().tap();
  await user.expectKey("wiring", "1,2 2,4");
});

test("the Goal tool paints and clears the goal, and leaves the lights", async ({ user }) => {
  await user.open("board=110/100/001");
  await user.choose("Goal");
  await user.cell(3, 3).tap();
  await user.cell(3, 3).tap();
  await user.expectKey("goal", "000/000/00?");
  await expect(user.status).toHaveText("1 press");
  await user.button("Clear").tap();
  await user.expectKey("goal", "000/000/000");
  await user.expectKey("board", "110/100/001");
});

test("a field at fault is named, and changes nothing", async ({ user, page }) => {
  await user.open("hold-cost=3&board=110/100/000");
  await user.type("Rows", "");
  await expect(user.alert).toHaveText("Rows must be a whole number from 1 to 200.");
  await expect(page.getByLabel("Rows", { exact: true })).toHaveValue("3");
  await user.type("Hold cost", "2-");
  await expect(user.alert).toContainText("Hold cost must be a whole number");
  await user.expectKey("hold-cost", "3");
  await user.select("Order of presses", "lit-only");
  await expect(user.alert).toContainText("cannot be used with holds");
  await expect(page.getByRole("combobox", { name: "Order of presses" })).toHaveValue("any");
});

test("the first tap after typing a size counts", async ({ user, page }) => {
  await user.open("size=3x3");
  await page.getByLabel("Columns").fill("4");
  await user.cell(1, 4).tap();
  await user.expectKey("board", "0001/0000/0000");
});

test("a pattern is drawn, and the other rules are set", async ({ user, page }) => {
  const check = (name: string) => page.getByRole("checkbox", { name, exact: true }).tap();
  await user.open("board=110/110/000");
  for (const name of ["1 up", "1 left", "1 down, 1 right", "A press must fit wholly on the board"])
    await check(name);
  await user.expectKey("pattern", "000/011/011");
  await expect(user.marked("locked")).toHaveCount(5);
  await expect(user.marked("press")).toHaveAccessibleName(/^Row 1, column 1/);

  await user.open("board=101");
  await check("A press leaves its own cell alone");
  await expect(user.marked("press")).toHaveAccessibleName(/^Row 1, column 2/);
  await user.choose("Locks");
  await user.cell(1, 2).tap();
  await user.expectKey("locked", "2");
  await user.button("That is all").tap();
  await expect(user.status).toHaveText("No solution");

  await user.open("board=111/000/010");
  await user.select("A press changes", "lines");
  await user.select("Goal", "fewest");
  await expect(user.lever(1)).toHaveAccessibleName(/^Lever 1: row 1/);
  await expect(user.status).toHaveText("1 light left on");
  await expect(user.answer).toContainText(/Press [RC]\d/);
});

test("the first screen labels its example, offers each kind, and remembers", async ({ user, page }) => {
  await user.open("");
  await user.button("An example").tap();
  await expect(page.getByText("This board is an example")).toBeVisible();
  for (const kind of [
    "A grid of lights",
    "A row of torches",
    "A ring of torches",
    "Turning dials or cubes",
  ]) {
    await user.button("New puzzle").tap();
    await user.button(kind).tap();
    await expect(user.status).toHaveText(/Already solved|press/);
  }
  await user.cell(1, 1).tap();
  await user.open("");
  await user.button("Your last puzzle").tap();
  await expect(user.cell(1, 1)).toHaveAccessibleName(/→/);
});

/** One edit, chosen by `pick`, which gives a number below its argument. */
async function editAtRandom(user: User, pick: (below: number) => number): Promise<void> {
  const one = (...choices: string[]) => choices[pick(choices.length)] ?? "";
  const edits = [
    () => user.type(one("Rows", "Columns", "States"), one("2", "3", "4")),
    () => user.select("A press changes", one("plus", "hex", "lines", "king")),
    () => user.select("Game", one("merlin", "mini", "2000")),
    () => user.type("Hold cost", one("", "2")),
  ];
  const edit = edits[pick(2 * edits.length)];
  if (edit) return edit();
  await user.choose(one("Lights", "Goal", "Holes", "Locks", "Wiring"));
  const cells = user.board.getByRole("button");
  await cells.nth(pick(await cells.count())).tap();
}

test("Undo and Redo restore every state of a run of random edits", async ({ user }) => {
  const [state, pick] = [() => user.copiedLink(), dice(18)];
  await user.open("board=110/100/001");
  const states = [await state()];
  while (states.length < 20) {
    await editAtRandom(user, pick);
    const next = await state();
    if (next !== states.at(-1)) states.push(next);
  }
  for (const expected of states.toReversed().slice(1)) {
    await user.button("Undo").dispatchEvent("click");
    expect(await state()).toBe(expected);
  }
  await expect(user.button("Undo")).toBeDisabled();
  for (const expected of states.slice(1)) {
    await user.button("Redo").dispatchEvent("click");
    expect(await state()).toBe(expected);
  }
});

test("Ctrl+Z in the next field brings back the lights that a size cropped", async ({ user, page }) => {
  await user.open("board=00000/00000/00000/00001/00011");
  await user.type("Rows", "4");
  await user.expectKey("size", "4x5");
  await page.keyboard.press("ControlOrMeta+z");
  await user.expectKey("board", "00000/00000/00000/00001/00011");
});

test("one word names a state with each letter, and a long name is shown whole", async ({ user }) => {
  await user.open("states=4&labels=1,2,3,4&board=01");
  await user.type("Names of the states", "NESW");
  await user.expectKey("labels", "N,E,S,W");
  await user.type("Names of the states", "spring summer autumn winter");
  await expect(user.cell(1, 2).locator(".face")).toHaveAttribute("data-text", "summer");
});

test("a refusal names no flag of the command", async ({ user, page }) => {
  await user.open("pattern=11/11&fit=true&size=3x3");
  await page.getByRole("checkbox", { name: "A press must fit wholly on the board" }).tap();
  await expect(user.alert).toContainText("odd");
  await expect(user.alert).not.toContainText(/--|fit=/);
});

test("the Wiring tool marks the lights of a lever, and not the levers", async ({ user }) => {
  await user.open("game=merlin");
  await user.choose("Wiring");
  await expect(user.marked("wired")).toHaveCount(4);
  await expect(user.board.getByRole("button", { name: /, wired/ })).toHaveCount(4);
});
