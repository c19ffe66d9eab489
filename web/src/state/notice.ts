import { signal } from "@preact/signals";
import { messageOf, sentence } from "../words";

export interface Offer {
  label: string;
  run: () => void;
}

interface Notice {
  words: string;
  offers: Offer[];
}

/** What the page has to say about the user's last action. The next action clears it. */
export const notice = signal<Notice>();

export function tell(words: string, ...offers: Offer[]): void {
  notice.value = { words, offers };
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
