/** A value with the values that came before it, and those that were undone. It never changes. */
export interface History<T> {
  readonly past: readonly T[];
  readonly present: T;
  /** The nearest is last, as in `past`. */
  readonly future: readonly T[];
}

/** Older steps are forgotten. */
const MOST_STEPS = 1000;

export function started<T>(present: T): History<T> {
  return { past: [], present, future: [] };
}

export function advanced<T>({ past, present }: History<T>, next: T): History<T> {
  return { past: [...past.slice(1 - MOST_STEPS), present], present: next, future: [] };
}

/** Goes back to the latest value that is wanted, if there is any. */
export function undone<T>(
  { past, present, future }: History<T>,
  isWanted: (value: T) => boolean,
): History<T> | undefined {
  const index = past.findLastIndex(isWanted);
  const [earlier, ...skipped] = past.slice(index);
  if (index < 0 || earlier === undefined) return undefined;
  return { past: past.slice(0, index), present: earlier, future: [...future, present, ...skipped.reverse()] };
}

export function redone<T>({ past, present, future }: History<T>): History<T> | undefined {
  const later = future.at(-1);
  return later === undefined
    ? undefined
    : { past: [...past, present], present: later, future: future.slice(0, -1) };
}

/** Forgets all but so many values on each side of the present one. */
export function trimmed<T>({ past, present, future }: History<T>, most: number): History<T> {
  const nearest = (values: readonly T[]) => values.slice(Math.max(0, values.length - most));
  return { past: nearest(past), present, future: nearest(future) };
}
