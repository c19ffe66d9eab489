/** The page's element with this id. */
export function element(id: string): HTMLElement;
export function element<T extends HTMLElement>(id: string, kind: new () => T): T;
export function element(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export function button(id: string, onClick: () => void): HTMLButtonElement {
  const found = element(id, HTMLButtonElement);
  found.addEventListener("click", onClick);
  return found;
}

/** A new element. Strings among the children are text, never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. */
export function write(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Dims a button that has nothing to do. Unlike `disabled`, this does not take the keyboard's focus away. */
export function enable(target: HTMLButtonElement, isEnabled: boolean): void {
  target.ariaDisabled = String(!isEnabled);
}

/** Calls `onChange` when one of a group's radio buttons is chosen, and returns a way to choose one quietly. */
export function choices<T extends string>(
  id: string,
  values: readonly T[],
  onChange: (value: T) => void,
): (value: T) => void {
  const radios = [...element(id).querySelectorAll("input")];
  for (const value of values) {
    radios.find((radio) => radio.value === value)?.addEventListener("change", () => onChange(value));
  }
  return (value) => {
    for (const radio of radios) radio.checked = radio.value === value;
  };
}
