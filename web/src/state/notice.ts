import { signal } from "@preact/signals";
import { messageOf, sentence } from "../words";

export interface Notice {
  words: string;
  action?: { label: string; run: () => void };
}

/** What the page has to say about the user's last action. The next action clears it. */
export const notice = signal<Notice>();

export function tell(words: string, action?: Notice["action"]): void {
  notice.value = { words, action };
}

/** The result of `action`. If the engine refuses, the user is told why. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    tell(sentence(messageOf(error)));
    return undefined;
  }
}
