/** Firefox and WebKit through WebDriver, and the page in them as a user meets it. */

import { test as base, expect } from "@playwright/test";
import { Builder, By, Key, until, type WebDriver, type WebElement } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";

export { expect };

const BROWSERS = {
  firefox: {
    program: "geckodriver",
    capabilities: {
      browserName: "firefox",
      // With no names to look up, Firefox cannot call home.
      "moz:firefoxOptions": { args: ["-headless"], prefs: { "network.dns.disabled": true } },
    },
  },
  webkit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/** The driver's port, and a wait in milliseconds. */
const PORT = 4784;
const PATIENCE = 30_000;

export class User {
  constructor(
    readonly driver: WebDriver,
    private readonly address: string,
  ) {}

  async open(link: string): Promise<void> {
    await this.driver.get("about:blank");
    await this.driver.get(`${this.address}#${link}`);
    await this.find("//footer");
  }

  async find(path: string): Promise<WebElement> {
    return this.driver.wait(until.elementLocated(By.xpath(path)), PATIENCE);
  }

  /** Clicks the button or the choice with this name, once it has something to do. */
  async click(name: string): Promise<void> {
    const named = `[normalize-space()="${name}" or @aria-label="${name}"][not(@aria-disabled="true")]`;
    await this.clickOn(`//button${named} | //label${named}/input`);
  }

  async clickCell(row: number, column: number): Promise<void> {
    await this.clickOn(`//button[starts-with(@aria-label, "Row ${row}, column ${column},")]`);
  }

  async clickMarkedPress(): Promise<void> {
    await this.clickOn('//button[contains(@aria-label, ", press")]');
  }

  private async clickOn(path: string): Promise<void> {
    await (await this.find(path)).click();
  }

  /** Types over what a field holds. */
  async type(label: string, text: string): Promise<void> {
    const field = await this.find(`//label[starts-with(normalize-space(), "${label}")]/*`);
    await this.driver.executeScript("arguments[0].focus(); arguments[0].select()", field);
    await field.sendKeys(text, Key.TAB);
  }

  /** Waits until the element with this id says these words. */
  async expectText(id: "status" | "verdict" | "notice", words: string): Promise<void> {
    const text = () =>
      this.driver.executeScript(`return document.getElementById("${id}")?.textContent ?? ""`);
    await expect.poll(text).toContain(words);
  }

  async expectBoard(board: string): Promise<void> {
    const keys = async () => new URLSearchParams(new URL(await this.driver.getCurrentUrl()).hash.slice(1));
    await expect.poll(async () => (await keys()).get("board")).toBe(board);
  }
}

/** One browser serves all the tests of a project, and each starts with nothing stored. */
export const test = base.extend<{ user: User }, { driver: WebDriver }>({
  driver: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
    async ({}, use, { project }) => {
      const { program, capabilities } = BROWSERS[project.name as keyof typeof BROWSERS];
      const service = new DriverService(program, { loopback: true, port: PORT, args: [`--port=${PORT}`] });
      try {
        const server = await service.start(PATIENCE);
        const driver = await new Builder().usingServer(server).withCapabilities(capabilities).build();
        await use(driver);
        await driver.quit();
      } finally {
        await service.kill();
      }
    },
    { scope: "worker" },
  ],
  user: async ({ driver, baseURL }, use) => {
    await use(new User(driver, String(baseURL)));
    await driver.executeScript("localStorage.clear()");
  },
});
