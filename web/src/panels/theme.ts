import { button } from "../dom";

const KEY = "unlit-theme";

/** Follows the system's theme until the user picks the other one. */
export function setUpTheme(): void {
  const { dataset } = document.documentElement;
  withStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ""));
  button("theme", () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    const theme = isDark ? "light" : "dark";
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
  });
}

function withStorage(use: (storage: Storage) => unknown): void {
  try {
    use(localStorage);
  } catch {
    // Where storage is refused, the choice lasts as long as the page.
  }
}
