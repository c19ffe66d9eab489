import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { paste, pasting } from "../state/paste";
import { capitalised } from "../words";
import { Action } from "./controls";

export function PasteDialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const input = pasting.value;
  useLayoutEffect(
    () => (input ? dialog.current?.showModal() : dialog.current?.close()),
    [input === undefined],
  );
  const close = () => (pasting.value = undefined);
  const bind = (name: "text" | "on" | "off" | "symbols") => ({
    value: input?.[name] ?? "",
    autocapitalize: "off" as const,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      (pasting.value = {
        text: "",
        ...pasting.value,
        chosen: undefined,
        fixes: undefined,
        [name]: currentTarget.value,
      }),
  });
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (pasting.value) paste(pasting.value);
  };
  return (
    <dialog ref={dialog} aria-labelledby="paste-title" onCancel={close}>
      <form onSubmit={onSubmit}>
        <h2 id="paste-title">Paste a board</h2>
        <label>
          Rows of symbols, a matrix, a table, a Flip game ID, a rules file or a link
          <textarea spellcheck={false} placeholder={"XX-\nX--\n---"} {...bind("text")} />
        </label>
        <div class="pair">
          <label>
            Symbols for on <input type="text" placeholder="X 1 # *" {...bind("on")} />
          </label>
          <label>
            Symbols for off <input type="text" placeholder="- 0 . _" {...bind("off")} />
          </label>
        </div>
        <label>
          Names of the states{" "}
          <input type="text" placeholder="With more than two: N, E, S, W" {...bind("symbols")} />
        </label>
        <div class="outcome">
          <p class="error" role="alert">
            {input?.error}
          </p>
          {input?.fixes?.map(([meaning, option, value]) => (
            <Action
              class="fix"
              run={() => paste({ ...input, chosen: [...(input.chosen ?? []), [option, value]] })}
            >
              {capitalised(meaning)} <small>{`${option}: ${value}`}</small>
            </Action>
          ))}
          <div class="actions">
            <button class="primary">Open</button>
            <Action run={close}>Cancel</Action>
          </div>
        </div>
      </form>
    </dialog>
  );
}
