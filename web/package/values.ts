/** JavaScript's values as the plain data that the engine takes. */

export function shown(value: unknown): string {
  return typeof value === "string" ? `"${value}"` : String(value);
}

/** Any collection as arrays and objects. A gap or NaN in a list is refused, since it would pass for a hole. */
export function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Map) return plain(Object.fromEntries(value));
  if (!(Symbol.iterator in value))
    return Object.fromEntries(Object.entries(withoutBlanks(value)).map(([key, item]) => [key, plain(item)]));
  return Array.from(value as Iterable<unknown>, (item) => {
    if (item === undefined || (typeof item === "number" && !Number.isFinite(item)))
      throw new Error(`a list has ${shown(item)} in it; off is 0, and a hole is null`);
    return plain(item);
  });
}

export function withoutBlanks<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

export function demandWhole(name: string, value: number): void {
  if (!Number.isSafeInteger(value) || value < 0)
    throw new Error(`${name} must be a whole number from 0, not ${shown(value)}`);
}
