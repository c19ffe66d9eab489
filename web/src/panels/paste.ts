import type { Pasted } from "../../pkg/unlit_wasm";
import { button, element } from "../dom";
import { MAX_TEXT } from "../link";
import type { Page } from "../page";
import { messageOf, sentence } from "../words";
import { notice } from "./notice";

/** Takes text from the dialog, or from a paste anywhere outside a field. */
export function setUpPaste(page: Page): void {
  const dialog = element("paste", HTMLDialogElement);
  const [text, error] = [element("paste-text", HTMLTextAreaElement), element("paste-error")];
  const symbols = (id: string) => element(id, HTMLInputElement).value.replaceAll(" ", "");

  const open = () => {
    try {
      if (text.value.length > MAX_TEXT)
        throw new Error("this is too long for the page; the unlit command takes any length");
      showBoard(page, page.puzzle.paste(text.value, symbols("paste-on"), symbols("paste-off")), 0);
      dialog.close();
    } catch (refusal) {
      if (!dialog.open) dialog.showModal();
      error.textContent = sentence(messageOf(refusal));
    }
  };

  button("open-paste", () => {
    error.textContent = "";
    dialog.showModal();
    text.select();
  });
  button("paste-cancel", () => dialog.close());
  element("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open();
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping =
      target instanceof HTMLTextAreaElement ||
      (target instanceof HTMLInputElement && target.type !== "radio");
    if (isTyping || !clipboardData?.getData("text")) return;
    text.value = clipboardData.getData("text");
    open();
  });
}

function showBoard(page: Page, pasted: Pasted, index: number): void {
  const [puzzle, rules] = [pasted.puzzle(index), page.puzzle.rules()];
  page.show(puzzle);
  page.remember();
  const run = () => {
    page.attempt(() => showBoard(page, pasted, (index + 1) % pasted.count));
  };
  if (pasted.count > 1) notice.show(`Board ${index + 1} of ${pasted.count}.`, { label: "Next board", run });
  else if (puzzle.rules() !== rules) notice.show("The rules were changed to fit this board.");
}
