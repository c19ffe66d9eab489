import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lever } from "../editor/types";
import { counted, lineName, signed } from "../words";
import { MarkShapes } from "./Key";
import { type Marks, spokenMarks } from "./scene";

/** A lever that changes more lights than this gives their number. */
const MOST_LISTED = 5;

interface TrayProps {
  levers: Lever[];
  marks: Map<number, Marks>;
  chosen?: number;
  /** Whether they are rows and columns, which need no more said about them. */
  areLines: boolean;
  /** A lever to keep in sight. */
  followed?: number;
  onTap: (button: number) => void;
}

/** Buttons in a row under the board: those that sit on no cell, or all of them while they are being wired. */
export function Tray({ levers, marks, chosen, areLines, followed = chosen, onTap }: TrayProps): JSX.Element {
  const tray = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const chip = followed === undefined ? undefined : tray.current?.children[followed - 1];
    if (chip instanceof HTMLElement) tray.current?.scrollTo(0, chip.offsetTop);
  }, [followed]);
  return (
    <div id="tray" ref={tray} class={areLines ? "lines" : undefined} role="group" aria-label="Levers">
      {levers.map((lever, index) => {
        const [button, lines] = [index + 1, caption(lever)];
        return (
          <button
            class="chip"
            aria-label={[`Lever ${button}: ${lines.join(", ")}`, ...spokenMarks(marks.get(button))].join(
              ", ",
            )}
            aria-pressed={chosen === undefined ? undefined : button === chosen}
            onClick={() => onTap(button)}
          >
            <span class="knob" data-text={areLines ? lineName(lever) : button}>
              <MarkShapes marks={marks.get(button)} />
            </span>
            {!areLines && lines.map((line) => <small data-text={line} />)}
          </button>
        );
      })}
    </div>
  );
}

function caption({ name, cost, changes }: Lever): string[] {
  const wires = changes.map(([cell, amount]) =>
    amount === 1 ? String(cell) : `${cell}×${signed(amount).replace("+", "")}`,
  );
  const reach =
    wires.length > MOST_LISTED || wires.length === 0 ? counted(wires.length, "light") : wires.join(" ");
  return [name, reach, cost === undefined ? undefined : `cost ${cost}`].filter((line) => line !== undefined);
}
