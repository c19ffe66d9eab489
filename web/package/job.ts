/** One call of the engine. */

import { initSync, Job } from "#engine";
import binary from "./binary.js";
import type { Options } from "./types.js";
import { demandWhole, plain, shown, withoutBlanks } from "./values.js";

// With no file to fetch and nothing to wait for, it loads in the same way under every bundler.
const text = atob(binary);
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
initSync({ module: bytes });

export function withJob<T>({ timeLimit = 10, memoryLimit, ...options }: Options, work: (job: Job) => T): T {
  if (typeof timeLimit !== "number" || !(timeLimit >= 0))
    throw new Error(`timeLimit must be a number of seconds, not ${shown(timeLimit)}`);
  if (memoryLimit !== undefined) demandWhole("memoryLimit", memoryLimit);
  const job = new Job(Object.entries(plain(options) as object), timeLimit, memoryLimit);
  try {
    return work(job);
  } finally {
    job.end();
  }
}

/** A result as its caller gets it, with any remarks on the board and the options. */
export function noted<T extends object>(result: T, job: Job): T {
  const notes = job.notes();
  return withoutBlanks({ ...result, notes: notes.length > 0 ? notes : undefined });
}
