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
        // The picture reader is kept once it has been used. The names of its files change with their content.
        globIgnores: ["**/reader*"],
        runtimeCaching: [
          { urlPattern: /\/assets\/reader/, handler: "CacheFirst", options: { cacheName: "unlit-reader" } },
        ],
        navigateFallback: null,
        maximumFileSizeToCacheInBytes: 4 << 20,
        clientsClaim: true,
      },
    }),
  ],
});
