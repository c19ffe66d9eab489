import type { JSX } from "preact";
import { goToStart, screen } from "../state/document";
import { switchMode } from "../state/game";
import { load, store } from "../state/storage";
import { Action, Segments } from "./controls";

const { dataset } = document.documentElement;
dataset.theme = load("theme") ?? "";

/** The page follows the system's theme until the user picks the other one. */
function switchTheme(): void {
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  store("theme", dataset.theme);
}

function startAgain(event: Event): void {
  event.preventDefault();
  goToStart();
}

const MODES = [
  ["solve", "Solve"],
  ["play", "Play"],
] as const;

export function Header(): JSX.Element {
  return (
    <header>
      <h1>
        <a href="#" title="Start with another puzzle" onClick={startAgain}>
          <img src="icon.svg" alt="" width="30" height="30" />
          unlit
        </a>
      </h1>
      <p class="tagline">The cheapest way to turn the lights out</p>
      {screen.value !== "start" && (
        <Segments label="Mode" value={screen.value} options={MODES} onChoose={switchMode} />
      )}
      <Action class="round" label="Switch between light and dark" run={switchTheme}>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <circle cx="10" cy="10" r="7.5" />
          <path d="M10 2.5a7.5 7.5 0 0 1 0 15z" fill="currentColor" />
        </svg>
      </Action>
    </header>
  );
}
