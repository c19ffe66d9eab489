import type { ComponentChildren, JSX } from "preact";
import { MarkShapes } from "../board/Key";
import type { Mark } from "../board/scene";

/** A headline of more characters is set smaller, so that it keeps to one line. */
const LONG = 18;

export interface Headline {
  headline: string;
  proof?: string;
  tone?: "good" | "bad" | "busy";
}

interface VerdictProps extends Headline {
  actions: ComponentChildren;
  children?: ComponentChildren;
}

/** The card under the board. Only the notes vary in height, and they come last, so the actions stay put. */
export function Verdict({ headline, proof, tone, actions, children }: VerdictProps): JSX.Element {
  return (
    <section id="verdict" class="card" aria-label="Answer" data-tone={tone}>
      <div class={headline.length > LONG ? "headline long" : "headline"}>
        <p id="status" role="status">
          {headline}
        </p>
        <p id="proof" aria-live="polite">
          {proof}
        </p>
      </div>
      <div class="actions">{actions}</div>
      <div class="notes">{children}</div>
    </section>
  );
}

/** A line under the actions, with the mark on the board that it explains. */
export function Note({ mark, children }: { mark?: Mark; children: ComponentChildren }): JSX.Element {
  return (
    <p class="note">
      {mark && (
        <span class="swatch">
          <MarkShapes marks={{ [mark]: "" }} />
        </span>
      )}
      {children}
    </p>
  );
}
