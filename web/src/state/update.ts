/** Working offline, and taking a new version. */

import { signal } from "@preact/signals";
import { registerSW } from "virtual:pwa-register";

/** Takes the new version, if one is waiting. */
export const update = signal<() => void>();

export function workOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  const take = registerSW({ onNeedRefresh: () => (update.value = () => void take()) });
  // A new version removes the files of the old, so every tab follows it. Each keeps its document through the reload.
  let version = navigator.serviceWorker.controller;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (version) location.reload();
    version = navigator.serviceWorker.controller;
  });
}
