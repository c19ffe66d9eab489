import { readFileSync } from "node:fs";
import axe from "axe-core";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export function sample(name: string): string {
  return readFileSync(`../samples/${name}`, "utf8");
}

/** Gives a function that picks a number below its argument, the same ones for the same seed. */
export function dice(seed: number): (below: number) => number {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

/** The page as a user meets it: by roles and labels. */
export class User {
  readonly status: Locator;
  readonly answer: Locator;
  readonly alert: Locator;
  readonly board: Locator;

  constructor(readonly page: Page) {
    this.status = page.getByRole("status").first();
    this.answer = page.getByRole("region", { name: "Answer" });
    this.alert = page.getByRole("alert");
    this.board = page.getByRole("group", { name: "Board" });
  }

  async open(link: string): Promise<void> {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(`./#${link}`);
    await expect(this.page.getByRole("contentinfo")).toBeVisible();
  }

  /** Opens a link in a page that is loaded, which is quicker. The first screen between leaves no stale answer. */
  async follow(link: string): Promise<void> {
    await this.page.goto("./#");
    await expect(this.page.getByRole("heading", { name: "What do you have?" })).toBeVisible();
    await this.page.goto(`./#${link}`);
    await expect(this.board.or(this.alert).first()).toBeVisible();
  }

  /** Waits until no search is running. */
  async settle(): Promise<void> {
    await expect(this.page.locator('[data-searching="true"]')).toHaveCount(0);
  }

  /** axe finds nothing, and nothing scrolls sideways. */
  async expectAccessible(): Promise<void> {
    const { page } = this;
    await this.settle();
    if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  }

  async expectKey(name: string, value: string | null): Promise<void> {
    await expect.poll(() => this.key(name)).toBe(value);
  }

  /** The Undo of the toolbar, and not that of a notice. */
  async undo(): Promise<void> {
    await this.button("Undo").first().tap();
  }

  async select(label: string, value: string): Promise<void> {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption(value);
  }

  lever(number: number): Locator {
    return this.button(new RegExp(`^Lever ${number}:`));
  }

  /** The middle of something, on the screen. */
  async middle(target: Locator): Promise<{ x: number; y: number }> {
    const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Puts fingers on the screen, moves them from frame to frame, and lifts them. A finger is known by its index. */
  async touch(...frames: { x: number; y: number }[][]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    let fingers = 0;
    for (const frame of frames) {
      const type = frame.length > fingers ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: frame.map((point, id) => ({ ...point, id })),
      });
      fingers = frame.length;
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** A key of the link as it stands. */
  async key(name: string): Promise<string | null> {
    return new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))).get(name);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  cell(row: number, column: number): Locator {
    return this.button(new RegExp(`^Row ${row}, column ${column},`));
  }

  /** The cells and buttons that carry a mark. */
  marked(mark: string): Locator {
    return this.button(new RegExp(`, ${mark}`));
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async type(label: string, value: string): Promise<void> {
    const field = this.page.getByRole("textbox", { name: label, exact: true });
    await field.fill("");
    await field.pressSequentially(value);
    await this.page.keyboard.press("Tab");
  }

  async paste(text: string, on = ""): Promise<void> {
    await this.button(/^(Paste|Text to paste)$/).click();
    await this.page.getByLabel("Symbols for on").fill(on);
    await this.page.getByLabel("Rows of symbols").fill(text);
    await this.button("Open").click();
  }

  /** Gives the page a picture, by the button with this name. */
  async givePicture(buffer: Buffer, name: string | RegExp = /^(A picture of it|Picture)$/): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(name).tap();
    await (await chooser).setFiles({ name: "shot.png", mimeType: "image/png", buffer });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await expect(this.page.getByRole("contentinfo")).toBeVisible();
  }

  /** The link to the answer. The address may lag behind a burst of edits, but a copied link never does. */
  async copiedLink(): Promise<string> {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    for (const name of ["Copy link", "The answer"]) await this.button(name).dispatchEvent("click");
    await expect(this.alert).toContainText("Link copied");
    await this.button("Dismiss").dispatchEvent("click");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Asks for hints and takes them, with a right click for a hold. */
  async followHints(count: number): Promise<void> {
    for (let turn = 0; turn < count; turn++) {
      await this.button("Hint").click();
      const hinted = this.marked("(press|hold)");
      const isHold = (await hinted.getAttribute("aria-label"))?.endsWith("hold");
      await hinted.click({ button: isHold ? "right" : "left" });
    }
  }
}

/** Every test also fails on an error in the page, or a request that leaves its folder. */
export const test = base.extend<{ user: User }>({
  user: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(String(baseURL)) || faults.push(request.url()));
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});
