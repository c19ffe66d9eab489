import type { Page } from "@playwright/test";
import { expect, test, type User } from "./user";

/** A screenshot of a game: 400 by 500 pixels, with a title over cells that are 60 apart from (80, 180). */
async function screenshot(page: Page, board: string): Promise<Buffer> {
  const address = await page.evaluate((rows) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 500 });
    const pen = canvas.getContext("2d");
    if (!pen) return "";
    pen.fillStyle = "#102030";
    pen.fillRect(0, 0, 400, 500);
    [pen.fillStyle, pen.font] = ["#fff", "32px sans-serif"];
    if (rows[0]) pen.fillText("Level 12", 130, 70);
    rows.forEach((row, y) =>
      Array.from(row, Number).forEach((state, x) => {
        pen.fillStyle = ["#34506a", "#ffe060", "#d04040"][state] ?? "";
        pen.fillRect(54 + 60 * x, 154 + 60 * y, 52, 52);
      }),
    );
    return canvas.toDataURL();
  }, board.split("/"));
  return Buffer.from(address.split(",")[1] ?? "", "base64");
}

async function choose(user: User, buffer: Buffer): Promise<void> {
  const chooser = user.page.waitForEvent("filechooser");
  await user.button(/^(A picture of it|Picture)$/).tap();
  await (await chooser).setFiles({ name: "shot.png", mimeType: "image/png", buffer });
}

const BOARD = "11000/10000/00100/01110/00100";

test("a picture is read, corrected, and gets the presses drawn on it", async ({ user, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await user.open("");
  expect(fetched.join()).not.toContain("reader");
  await choose(user, await screenshot(page, "11000/10000/00100/01110/00101"));
  await expect(user.status).toHaveText("5×5 cells");
  await user.expectAccessible();
  await user.button("Swap off and on").tap();
  await expect(user.cell(1, 1)).toHaveAccessibleName(/off$/);
  await user.button("Swap off and on").tap();
  await user.cell(5, 5).tap();
  await user.button("Solve it").tap();
  await user.expectKey("board", BOARD);
  await expect(user.marked("press")).toHaveCount(2);
  await expect(user.board.locator(".backdrop")).toBeVisible();
  await user.button("Hide picture").tap();
  await expect(user.board.locator(".backdrop")).toBeHidden();
});

test("dragged corners and a size choose what is read", async ({ user, page }) => {
  await user.open("");
  await choose(user, await screenshot(page, BOARD));
  await expect(user.status).toHaveText("5×5 cells");
  await user.choose("Move corners");
  await user.expectAccessible();
  const [top, bottom] = [
    await user.middle(user.button("Top left corner")),
    await user.middle(user.button("Bottom left corner")),
  ];
  for (const name of ["Bottom left corner", "Bottom right corner"]) {
    const from = await user.middle(user.button(name));
    await user.touch(
      [from],
      [{ x: from.x, y: from.y - 12 }],
      [{ x: from.x, y: from.y - (bottom.y - top.y) / 4 }],
    );
  }
  await user.type("Rows", "4");
  await expect(user.status).toHaveText("4×5 cells");
  await user.button("Solve it").tap();
  await user.expectKey("board", "11000/10000/00100/01110");
});

test("a pasted or dropped picture keeps the game, and its states can be reordered", async ({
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
    // The reader counts the looks from the darkest, and the red is darker than the yellow.
    await user.button("Swap red and green").tap();
    await user.button("It is right: solve it").tap();
    await user.expectKey("game", "2000");
    await user.expectKey("board", "22000/20000/00100/01110/00100");
  }
});

test("the number of states is found, and the game that fits is offered", async ({ user, page }) => {
  await user.open("");
  await choose(user, await screenshot(page, "22010/20102/01120/01110/20102"));
  await expect(user.status).toHaveText("5×5 cells");
  await user.button(/^It is .*2000/).tap();
  await expect(user.button(/^It is .*2000/)).toBeHidden();
  await user.button("It is right: solve it").tap();
  await user.expectKey("game", "2000");
});

test("states that the rules cannot have are refused, and Cancel goes back", async ({ user, page }) => {
  await user.open("goal=fewest&board=0011");
  await choose(user, await screenshot(page, BOARD));
  await expect(user.status).toHaveText("5×5 cells");
  await user.type("States", "3");
  await expect(user.alert).toContainText("more than two states");
  await user.button("Cancel").tap();
  await user.expectKey("board", "0011");
});

test("a picture with no board, and a file that is no picture, get the reason", async ({ user, page }) => {
  await user.open("");
  await choose(user, Buffer.from("no picture"));
  await expect(user.alert).toContainText("cannot open that file");
  await choose(user, await screenshot(page, ""));
  await expect(user.status).toHaveText("No board");
  await expect(user.button("Top left corner")).toBeVisible();
});
