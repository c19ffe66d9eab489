import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page live in any folder of a host.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: false },
});
