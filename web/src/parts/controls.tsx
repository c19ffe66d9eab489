/** Buttons and fields. */

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface ActionProps {
  children: ComponentChildren;
  run: () => void;
  isEnabled?: boolean;
  class?: string;
  label?: string;
  /** Whether it takes the focus when it appears, if the control that had it has gone. */
  takesFocus?: boolean;
  /** Whether other buttons then take its place, which the second tap of a double one must not hit. */
  movesOn?: boolean;
}

let lastUsed: HTMLElement | null = null;

/** In milliseconds. */
const DOUBLE_TAP = 350;
const isMovingOn = signal(false);

/** A button that keeps its place and the focus while it has nothing to do. */
export function Action({
  children,
  run,
  isEnabled = true,
  label,
  takesFocus,
  movesOn,
  ...rest
}: ActionProps): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const isFocusLost = lastUsed?.isConnected === false && document.activeElement === document.body;
    if (takesFocus && isFocusLost) button.current?.focus({ preventScroll: true });
  }, []);
  const onClick = ({ detail }: MouseEvent) => {
    lastUsed = button.current;
    if (!isEnabled || isMovingOn.value) return;
    if (movesOn && detail > 0) {
      isMovingOn.value = true;
      setTimeout(() => (isMovingOn.value = false), DOUBLE_TAP);
    }
    run();
  };
  return (
    <button
      ref={button}
      type="button"
      class={rest.class}
      aria-label={label}
      title={label}
      aria-disabled={!isEnabled || isMovingOn.value}
      data-idle={!isEnabled}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

export function Icon({ path }: { path: string }): JSX.Element {
  return (
    <svg viewBox="0 0 20 20" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, words: string])[];
  onChoose: (value: T) => void;
}

/** The browser shows a choice before it is accepted. This draws again, so that a refused one is taken back. */
function useRedraw(): () => void {
  const [, setDrawn] = useState({});
  return () => setDrawn({});
}

export function Segments<T extends string>({ label, value, options, onChoose }: ChoiceProps<T>): JSX.Element {
  const redraw = useRedraw();
  return (
    <fieldset class="segments" aria-label={label} onChange={redraw}>
      {options.map(([option, words]) => (
        <label>
          <input type="radio" name={label} checked={option === value} onChange={() => onChoose(option)} />
          {words}
        </label>
      ))}
    </fieldset>
  );
}

export function Select({
  label,
  value,
  options,
  onChoose,
  isEnabled = true,
}: ChoiceProps<string> & { isEnabled?: boolean }): JSX.Element {
  const redraw = useRedraw();
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    onChoose(currentTarget.value);
    redraw();
  };
  return (
    <select aria-label={label} value={value} disabled={!isEnabled} onChange={onChange}>
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function LabelledSelect(props: Parameters<typeof Select>[0] & { class?: string }): JSX.Element {
  return (
    <label class={props.class ?? "half"}>
      {props.label}
      <Select {...props} />
    </label>
  );
}

interface CheckProps {
  label: string;
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
}

export function Check({ label, isChecked, onChange }: CheckProps): JSX.Element {
  const redraw = useRedraw();
  return (
    <label class="check" onChange={redraw}>
      <input type="checkbox" checked={isChecked} onChange={() => onChange(!isChecked)} />
      {label}
    </label>
  );
}
