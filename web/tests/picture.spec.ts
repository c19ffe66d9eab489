import { honeycomb, screenshot } from "./screenshot";
import { expect, test, type User } from "./user";

const BOARD = "11000/10000/00100/01110/00100";

async function drag(user: User, corner: string, by: { x: number; y: number }): Promise<void> {
  const handle = user.button(`${corner} corner`);
  await handle.scrollIntoViewIfNeeded();
  const from = await user.middle(handle);
  await user.touch([from], [{ x: from.x, y: from.y - 20 }], [{ x: from.x + by.x, y: from.y + by.y }]);
  await user.settle();
}

test("a picture fills the board, the answer follows a correction, and both outlast a reload", async ({
  user,
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await user.open("");
  expect(fetched.join()).not.toContain("reader");
  await user.givePicture(await screenshot(page, "11000/10000/00100/01110/00101"));
  await expect(user.status).toHaveText("No solution");
  await user.expectAccessible();
  await user.cell(5, 5).tap();
  await expect(user.marked("press")).toHaveCount(2);
  await user.reload();
  await user.expectKey("board", BOARD);
  await expect(user.board.locator(".backdrop")).toBeVisible();
  await user.button("Hide picture").tap();
  await expect(user.board.locator(".backdrop")).toBeHidden();

  await user.open("");
  await user.button("Your last puzzle").tap();
  await expect(user.board.locator(".backdrop")).toBeVisible();
});

test("corrections and swapped looks outlast a moved corner and another game", async ({ user, page }) => {
  await user.open("");
  await user.givePicture(await screenshot(page, BOARD));
  await user.cell(5, 5).tap();
  await user.button("Swap off and on").tap();
  const corrected = "00111/01111/11011/10001/11010";
  await user.expectKey("board", corrected);
  await user.button("Corners").tap();
  await user.expectAccessible();
  await drag(user, "Bottom left", { x: 2, y: 2 });
  await user.select("Game", "xl-25");
  await user.settle();
  await user.expectKey("game", "xl-25");
  await user.expectKey("board", corrected);
});

test("the next level keeps the rules, the holes and the looks", async ({ user, page }) => {
  await user.open("wrap=both");
  await user.givePicture(await screenshot(page, BOARD));
  await user.button("Swap off and on").tap();
  await user.choose("Holes");
  await user.cell(1, 5).tap();
  await user.givePicture(await screenshot(page, "01000/11100/01000/00011/00001"), "Next level");
  await user.expectKey("board", "1011~/00011/10111/11100/11110");
  await user.expectKey("wrap", "both");
  await expect(user.status).toHaveText(/press|No solution/);
  await expect(user.board.locator(".backdrop")).toBeVisible();
});

test("dragged corners and the size in the form choose what is read", async ({ user, page }) => {
  await user.open("");
  await user.givePicture(await screenshot(page, BOARD));
  await user.button("Corners").tap();
  const [top, bottom] = [
    await user.middle(user.button("Top left corner")),
    await user.middle(user.button("Bottom left corner")),
  ];
  for (const corner of ["Top left", "Top right"])
    await drag(user, corner, { x: 0, y: (bottom.y - top.y) / 4 });
  await user.type("Rows", "4");
  await user.expectKey("board", "10000/00100/01110/00100");
});

test("a pasted or dropped picture keeps the game, and asks for the order of its looks", async ({
  user,
  page,
}) => {
  for (const type of ["paste", "drop"]) {
    await user.open("game=2000");
    const bytes = [...(await screenshot(page, "22000/20000/00100/01110/00100"))];
    await page.evaluate(
      ({ bytes, type }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
        dispatchEvent(
          type === "drop"
            ? new DragEvent(type, { dataTransfer: data })
            : new ClipboardEvent(type, { clipboardData: data }),
        );
      },
      { bytes, type },
    );
    await expect(user.status).toHaveText("Is this their order?");
    await expect(user.marked("press")).toHaveCount(0);
    // The reader counts the looks from the darkest, and the red is darker than the yellow.
    await user.button("Swap red and green").tap();
    await user.button("Yes").tap();
    await expect(user.status).toHaveText("3 presses");
    await user.expectKey("game", "2000");
    await user.expectKey("board", "22000/20000/00100/01110/00100");
  }
});

test("hexagons in columns get their game's answer, and are shown and named as the picture has them", async ({
  user,
  page,
}) => {
  const board = "5500/55440/104441/3304410/333022/31222/1210";
  await user.open("");
  await user.givePicture(await honeycomb(page, board));
  await expect(user.answer).toContainText("37 hexagons");
  await user.expectAccessible();
  await user.answer.getByRole("button", { name: "It is Arrow Puzzle, expert" }).tap();
  await user.expectKey("game", "arrow-expert");
  await user.expectKey("board", board);
  await expect(user.status).toHaveText(/presses|No solution/);
  for (const view of ["Hide picture", "Show picture"]) {
    await user.button(view).tap();
    const [upper, lower] = [await user.middle(user.cell(1, 4)), await user.middle(user.cell(7, 4))];
    expect(Math.abs(upper.x - lower.x), view).toBeLessThan(2);
    expect(upper.y, view).toBeLessThan(lower.y);
  }
});

test("states that the rules cannot have are refused, and Undo takes the picture back", async ({
  user,
  page,
}) => {
  await user.open("goal=fewest&board=0011");
  await user.givePicture(await screenshot(page, BOARD));
  await user.expectKey("board", BOARD);
  await user.type("States", "3");
  await expect(user.alert).toContainText("more than two states");
  await user.undo();
  await user.expectKey("board", "0011");
});

test("a file that is no picture gets the reason, and one with no board is read at the size shown", async ({
  user,
  page,
}) => {
  await user.open("");
  await user.givePicture(Buffer.from("no picture"));
  await expect(user.alert).toContainText("cannot open that file");
  await user.givePicture(await screenshot(page, ""));
  await expect(user.status).toHaveText("No board");
  await user.type("Rows", "3");
  await drag(user, "Top left", { x: 5, y: 5 });
  await expect(user.button(/ corner$/)).toHaveCount(4);
  await user.expectKey("size", "3x5");
});

test("the page says that it is at work on a picture", async ({ user, page }) => {
  await page.route("**/reader_bg*", () => undefined);
  await user.open("");
  await user.givePicture(await screenshot(page, BOARD));
  await expect(user.status).toHaveText("Reading…");
});
