/**
 * Times the npm package against one thread of the command, on boards that need different methods, and prints a
 * Markdown table. It fails if the two do not prove the same costs. `docs/javascript.md` says how to run it.
 */

import { deepEqual } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { solve } from "../target/npm/unlit/index.js";

const COMMAND = process.argv[2] ?? fileURLToPath(new URL("../target/release/unlit", import.meta.url));

const RULES = [
  { size: "128x128" },
  { size: "17x17", holdCost: 2 },
  { size: "41x41", pattern: "row-column" },
  { size: "44x44", pattern: "lines", goal: "fewest" },
  { size: "500x500", states: 3 },
];

function unlit(words, input) {
  return execFileSync(COMMAND, words, { input, encoding: "utf8", maxBuffer: 1 << 26 });
}

function flagsOf(rules) {
  return Object.entries(rules).flatMap(([key, value]) => [
    `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
    String(value),
  ]);
}

function timed(work) {
  const start = performance.now();
  const { status, cost } = work();
  return { seconds: (performance.now() - start) / 1000, proof: { status, cost } };
}

console.log("| Rules | Par | One native thread | Node, first call | Node, second call |");
console.log("| --- | --- | --- | --- | --- |");
for (const rules of RULES) {
  const flags = flagsOf(rules);
  const board = unlit(["generate", "--seed", "1", ...flags]);
  const native = timed(() =>
    JSON.parse(unlit(["solve", "--threads", "1", "--time-limit", "none", "-o", "json", ...flags], board)),
  );
  // Node optimises the engine during the first call.
  const calls = [1, 2].map(() => {
    // Other rules make the package forget what it has worked out.
    solve("1");
    const { seconds, proof } = timed(() => solve(board, { ...rules, timeLimit: Infinity }));
    deepEqual(proof, { status: "optimal", cost: native.proof.cost });
    return `${seconds.toFixed(2)} s (${(seconds / native.seconds).toFixed(1)} times)`;
  });
  const row = [`\`${flags.join(" ")}\``, native.proof.cost, `${native.seconds.toFixed(2)} s`, ...calls];
  console.log(`| ${row.join(" | ")} |`);
}
