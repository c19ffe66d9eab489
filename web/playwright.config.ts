import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
);

// The page is tested in a sub-folder, since it must work from any.
const [port, folder] = [process.env.PORT ?? "4783", "/games/unlit/"];
const url = `http://127.0.0.1:${port}${folder}`;

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: Number(process.env.PATIENCE ?? 30_000) },
  webServer: { command: `npm run serve -- --port ${port} --strictPort --base ${folder}`, url },
  use: {
    baseURL: url,
    viewport: { width: 375, height: 629 },
    hasTouch: true,
    serviceWorkers: "block",
    reducedMotion: "reduce",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
