/**
 * Fields that edit the puzzle as they are typed in, so that leaving one changes nothing under the finger.
 *
 * Each keystroke edits the puzzle as it was before the first. So the 1 on the way to 12 rows crops nothing, and
 * the whole number is one step to undo.
 */

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Edit } from "../editor/types";
import { commit, type Document, document, edit, steps, timeline } from "../state/document";
import { tell } from "../state/notice";

interface Looks {
  label: string;
  class?: string;
  placeholder?: string;
}

interface FieldProps extends Looks {
  value: string;
  isNumeric?: boolean;
  /** What is wrong with a text, if anything. It is said once the field is left. */
  faultOf?: (text: string) => string | undefined;
  /** Hears each text, or undefined for one at fault, and an object that lasts until the field is left. */
  onType: (text: string | undefined, visit: { before: Document }) => void;
}

export function Field({
  label,
  value,
  isNumeric,
  placeholder,
  faultOf,
  onType,
  ...rest
}: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const visit = useRef<{ before: Document } | undefined>(undefined);
  const onInput = ({ currentTarget: { value: text } }: { currentTarget: HTMLInputElement }) => {
    setTyped(text);
    onType(
      faultOf?.(text.trim()) === undefined ? text.trim() : undefined,
      (visit.current ??= { before: document.value }),
    );
  };
  const leave = () => {
    const fault = typed === undefined ? undefined : faultOf?.(typed.trim());
    if (fault !== undefined) tell(fault);
    visit.current = undefined;
    setTyped(undefined);
  };
  // Undo, or a tap on the board, need not take the focus, but any other step must end the visit.
  const step = `${steps.value} ${timeline.value.past.length}`;
  const seen = useRef({ typed, step });
  if (seen.current.typed === typed && seen.current.step !== step) visit.current = undefined;
  seen.current = { typed, step };
  return (
    <label class={rest.class}>
      {label}
      <input
        type="text"
        inputMode={isNumeric ? "numeric" : "text"}
        autocomplete="off"
        autocapitalize="off"
        placeholder={placeholder}
        value={visit.current ? typed : value}
        onInput={onInput}
        onBlur={leave}
        onKeyDown={({ key }) => key === "Enter" && leave()}
      />
    </label>
  );
}

/** Makes an edit from the puzzle as it was before the visit. A text that is at fault, or refused, makes none. */
function editing(editFor: (text: string) => Edit | undefined): FieldProps["onType"] {
  return (text, visit) =>
    batch(() => {
      if (document.value !== visit.before) commit(visit.before, visit);
      const change = text === undefined ? undefined : editFor(text);
      if (change) edit(change, visit);
    });
}

export function TextField({
  editFor,
  ...rest
}: Looks &
  Pick<FieldProps, "value" | "faultOf"> & { editFor: (text: string) => Edit | undefined }): JSX.Element {
  return <Field {...rest} onType={editing(editFor)} />;
}

/** What is wrong with a text as a number in a range. A field with a placeholder may be empty. */
export function numberFault(
  { label, placeholder }: Looks,
  [least, most]: [number, number],
): FieldProps["faultOf"] {
  return (text) => {
    const isFine =
      text === ""
        ? placeholder !== undefined
        : /^\d+$/.test(text) && least <= Number(text) && Number(text) <= most;
    return isFine
      ? undefined
      : `${label} must be a whole number from ${least} to ${most.toLocaleString("en")}.`;
  };
}

interface NumberProps extends Looks {
  value: number | undefined;
  range: [least: number, most: number];
  editFor: (number: number | undefined) => Edit;
}

export function NumberField({ value, range, editFor, ...looks }: NumberProps): JSX.Element {
  const onType = editing((text) => editFor(text === "" ? undefined : Number(text)));
  return (
    <Field
      {...looks}
      isNumeric
      value={String(value ?? "")}
      faultOf={numberFault(looks, range)}
      onType={onType}
    />
  );
}
