import { button, element } from "../dom";

interface Action {
  label: string;
  run: () => void;
}

const [panel, words] = [element("notice"), element("notice-words")];
let offered: Action | undefined;
const actionButton = button("notice-action", () => offered?.run());

/** A message at the foot of the screen. */
export const notice = {
  show(text: string, action?: Action): void {
    offered = action;
    panel.hidden = false;
    words.textContent = text;
    actionButton.hidden = !action;
    actionButton.textContent = action?.label ?? "";
  },

  hide(): void {
    panel.hidden = true;
    words.textContent = "";
  },
};

button("dismiss", () => notice.hide());
