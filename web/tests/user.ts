import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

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
    await this.page.goto("about:blank");
    await this.page.goto(`./#${link}`);
    await expect(this.status).not.toHaveText("Loading…");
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
    await this.page.getByRole("radio", { name }).check();
  }

  async type(label: string, value: string): Promise<void> {
    await this.page.getByLabel(label, { exact: true }).fill(value);
    await this.page.keyboard.press("Tab");
  }

  async paste(text: string): Promise<void> {
    await this.button("Paste").click();
    await this.page.getByLabel("Rows of symbols").fill(text);
    await this.button("Open").click();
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
