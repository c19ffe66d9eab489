import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses let the page live in any folder of a host.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: false, license: { fileName: "licences.txt" } },
  plugins: [
    VitePWA({
      injectRegister: false,
      includeManifestIcons: false,
      manifest: {
        name: "Unlit",
        short_name: "Unlit",
        description: "The cheapest way to turn the lights out",
        theme_color: "#17182b",
        background_color: "#17182b",
        icons: [192, 512].map((side) => ({
          src: `icon-${side}.png`,
          sizes: `${side}x${side}`,
          type: "image/png",
        })),
      },
      workbox: {
        globPatterns: ["**/*.{html,css,js,wasm,svg}"],
        // A link may come with a query, such as `?ref=x`.
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        maximumFileSizeToCacheInBytes: 4 << 20,
        clientsClaim: true,
      },
    }),
  ],
});
