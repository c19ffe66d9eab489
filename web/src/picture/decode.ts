/** A picture's file as a canvas, the same way up as the command reads it. */

/** Larger pictures are scaled down to this many pixels a side, which is more than the reader looks at. */
const LONGEST_SIDE = 1600;

/** What makes a picture upright, for each orientation of Exif from 1, as the first four terms of a transform. */
const TURNS = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
] as const;

const ORIENTATION_TAG = 0x0112;

export async function decode(file: Blob): Promise<HTMLCanvasElement> {
  const bytes = await file.arrayBuffer();
  const [a, b, c, d] = TURNS[takeWebpOrientation(new DataView(bytes)) - 1] ?? TURNS[0];
  const bitmap = await createImageBitmap(new Blob([bytes], { type: file.type }));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const image = document.createElement("canvas");
  [image.width, image.height] = a === 0 ? [height, width] : [width, height];
  const pen = image.getContext("2d", { willReadFrequently: true });
  if (pen) pen.imageSmoothingQuality = "high";
  pen?.setTransform(a, b, c, d, image.width / 2, image.height / 2);
  pen?.drawImage(bitmap, -width / 2, -height / 2, width, height);
  bitmap.close();
  return image;
}

/** A WebP's orientation, which is then set to 1 in the file, since some browsers heed it and others do not. */
function takeWebpOrientation(file: DataView): number {
  const word = (at: number): string => String.fromCharCode(...new Uint8Array(file.buffer.slice(at, at + 4)));
  if (word(0) !== "RIFF" || word(8) !== "WEBP") return 1;
  // Chunks have a name and a length, and are padded to an even one.
  let chunk = 12;
  while (chunk + 8 <= file.byteLength && word(chunk) !== "EXIF")
    chunk += 8 + 2 * Math.ceil(file.getUint32(chunk + 4, true) / 2);
  const tiff = chunk + 8;
  if (tiff + 8 > file.byteLength) return 1;
  const isLittle = word(tiff).startsWith("II");
  const table = tiff + file.getUint32(tiff + 4, isLittle);
  const entries = table + 2 <= file.byteLength ? file.getUint16(table, isLittle) : 0;
  const end = Math.min(table + 2 + 12 * entries, file.byteLength);
  for (let entry = table + 2; entry + 12 <= end; entry += 12) {
    if (file.getUint16(entry, isLittle) !== ORIENTATION_TAG) continue;
    const orientation = file.getUint16(entry + 8, isLittle);
    file.setUint16(entry + 8, 1, isLittle);
    return orientation;
  }
  return 1;
}
