/** Playwright drives only its own builds of Firefox and WebKit. So here it runs the tests, and Selenium the browsers. */

import { defineConfig } from "@playwright/test";
import chromium from "../playwright.config";

export default defineConfig({
  ...chromium,
  testDir: ".",
  outputDir: "../test-results",
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
