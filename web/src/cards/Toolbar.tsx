import type { JSX } from "preact";
import { GAMES } from "../editor/puzzle";
import { Action, Icon, Select } from "../parts/controls";
import { deal } from "../state/dealer";
import { canRedo, canUndo, edit, form, gesture, goToStart, redo, screen, undo } from "../state/document";
import { pasting } from "../state/paste";

function chooseGame(name: string): void {
  if (name === "start") goToStart();
  else if (edit({ game: name }, {}) && screen.value === "play") void deal(gesture.value);
}

export function Toolbar(): JSX.Element {
  const { game } = form.value;
  const options = [
    ...(game ? [] : [["", "Your own rules"] as const]),
    ...GAMES,
    ["start", "Something else…"] as const,
  ];
  return (
    <div class="toolbar">
      <Select label="Game" value={game ?? ""} options={options} onChoose={chooseGame} />
      <Action run={() => (pasting.value = { text: "" })}>Paste</Action>
      <Action class="square" label="Undo" isEnabled={canUndo.value} run={undo}>
        <Icon path="M7 3.5 3 7.5l4 4M3 7.5h9a4.5 4.5 0 0 1 0 9H8" />
      </Action>
      <Action class="square" label="Redo" isEnabled={canRedo.value} run={redo}>
        <Icon path="m13 3.5 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4" />
      </Action>
    </div>
  );
}
