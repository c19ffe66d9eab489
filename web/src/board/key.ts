import type { Place } from "../../pkg/unlit_wasm";
import { make } from "../dom";
import { hue, listed, type Marks, numeral, type Scene, spokenMarks, spokenState, stateAt } from "./scene";

/** One cell as a real button, which can be focused and read out. */
export class Key {
  readonly element = make("button", "key");
  private readonly face = make("span", "face");
  private look = "";

  constructor() {
    this.element.append(this.face);
  }

  show(place: Place, scene: Scene): void {
    const [state, marks] = [stateAt(scene, place), scene.marks.get(place.cell)];
    const look = JSON.stringify([place, state, scene.states, marks, scene.showsHoles]);
    if (look === this.look) return;
    this.look = look;

    const { element } = this;
    const isLit = state !== undefined && state > 0;
    element.hidden = state === undefined && !scene.showsHoles;
    element.dataset.state = state === undefined ? "hole" : isLit ? "lit" : "dark";
    element.dataset.cell = String(place.cell);
    element.style.setProperty("--x", String(place.x));
    element.style.setProperty("--y", String(place.y));
    if (isLit) element.style.setProperty("--hue", String(hue(state)));
    element.ariaLabel = [
      `Row ${place.row}, column ${place.column}`,
      spokenState(state, scene.states),
      ...spokenMarks(marks),
    ].join(", ");
    this.face.textContent = state === undefined ? "" : numeral(state, scene.states);
    element.classList.toggle("numbered", scene.states > 2);
    element.replaceChildren(this.face, ...markElements(marks));
  }
}

export function markElements(marks: Marks | undefined): HTMLElement[] {
  return listed(marks).map(([mark, label]) => {
    const text = make("b", label.length > 2 ? "long" : "");
    // Drawn by the style sheet: the label of the key says it in words.
    text.dataset.label = label;
    return make("span", `mark ${mark}`, make("i", ""), ...(label ? [text] : []));
  });
}
