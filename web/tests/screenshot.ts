import type { Page } from "@playwright/test";

const COLOURS = ["#34506a", "#ffe060", "#d04040"];

/** A screenshot of a game: 400 by 500 pixels, with a title over cells that are 60 apart from (80, 180). */
export async function screenshot(page: Page, board: string): Promise<Buffer> {
  const cells = board.split("/").flatMap((row, y) =>
    Array.from(row, (state, x) => ({
      x: 80 + 60 * x,
      y: 180 + 60 * y,
      colour: COLOURS[Number(state)] ?? "",
    })),
  );
  return paint(page, cells, { corners: 4, radius: 37, turn: 0.125 });
}

/** The same for hexagons that stand in columns, with `board` a column at a time. Each state is brighter than the last. */
export async function honeycomb(page: Page, board: string): Promise<Buffer> {
  const cells = board.split("/").flatMap((column, x) =>
    Array.from(column, (state, y) => ({
      x: 200 + 45 * (x - 3),
      y: 290 + 52 * (y - (column.length - 1) / 2),
      colour: `hsl(210 10% ${26 + 13 * Number(state)}%)`,
    })),
  );
  return paint(page, cells, { corners: 6, radius: 27, turn: 0 });
}

async function paint(
  page: Page,
  cells: { x: number; y: number; colour: string }[],
  polygon: { corners: number; radius: number; turn: number },
): Promise<Buffer> {
  const address = await page.evaluate(
    ({ cells, corners, radius, turn }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 500 });
      const pen = canvas.getContext("2d");
      if (!pen) return "";
      pen.fillStyle = "#102030";
      pen.fillRect(0, 0, 400, 500);
      [pen.fillStyle, pen.font] = ["#fff", "32px sans-serif"];
      if (cells.length > 0) pen.fillText("Level 12", 130, 70);
      for (const { x, y, colour } of cells) {
        pen.beginPath();
        for (let corner = 0; corner < corners; corner++) {
          const angle = 2 * Math.PI * (corner / corners + turn);
          pen.lineTo(Math.round(x + radius * Math.cos(angle)), Math.round(y + radius * Math.sin(angle)));
        }
        pen.fillStyle = colour;
        pen.fill();
      }
      return canvas.toDataURL();
    },
    { cells, ...polygon },
  );
  return Buffer.from(address.split(",")[1] ?? "", "base64");
}
