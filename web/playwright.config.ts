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
  expect: { timeout: 30_000 },
  webServer: { command: `npm run serve -- --port ${port} --strictPort --base ${folder}`, url },
  use: {
    baseURL: url,
    viewport: { width: 360, height: 740 },
    reducedMotion: "reduce",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
