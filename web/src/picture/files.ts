/** The pictures' files, which are kept on the device. Import it with `import()`, as most visits need none. */

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { decode } from "./decode";

/** Older pictures are forgotten. Their boards stay in the history. */
const MOST_FILES = 20;
const MOST_IMAGES = 3;

const shelf = createStore("unlit", "pictures");
const images = new Map<string, HTMLCanvasElement>();

function remember(name: string, image: HTMLCanvasElement): HTMLCanvasElement {
  images.set(name, image);
  for (const old of [...images.keys()].slice(0, -MOST_IMAGES)) images.delete(old);
  return image;
}

/** Keeps a file, and gives its name. It throws if that is no picture. */
export async function keep(file: Blob): Promise<string> {
  const name = `${Date.now()} ${Math.random()}`;
  remember(name, await decode(file));
  try {
    // Safari stores no blobs in a private window, but it does store bytes.
    await set(name, await file.arrayBuffer(), shelf);
    await delMany((await keys(shelf)).slice(0, -MOST_FILES), shelf);
  } catch {
    // The picture then lasts as long as the page.
  }
  return name;
}

/** It throws if the file is no longer kept. */
export async function imageOf(name: string): Promise<HTMLCanvasElement> {
  const known = images.get(name);
  if (known) return known;
  const bytes = await get<ArrayBuffer>(name, shelf);
  if (!bytes) throw new Error("the picture is no longer on this device");
  return remember(name, await decode(new Blob([bytes])));
}
