import type { JSX } from "preact";
import { Canvas } from "../board/Canvas";
import { form, rules } from "../state/document";

/** The drawn goal, as large as fits in so many CSS pixels. */
export function GoalDrawing({ width, height }: { width: number; height: number }): JSX.Element {
  const [layout, lights] = [rules.value.layout(), rules.value.goal];
  const pitch = Math.min(width / layout.width, height / layout.height, height / 2.5);
  const spoken = layout.places.length > 100 ? "as drawn" : lights.join(" ").replaceAll("-1", "any");
  return (
    <span class="drawing" role="img" aria-label={spoken}>
      <Canvas layout={layout} scene={{ lights, palette: form.value, marks: new Map() }} pitch={pitch} />
    </span>
  );
}
