/** The npm package as its users get it: from the tarball, outside the checkout. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";

let project: string;

function write(name: string, text: string): void {
  writeFileSync(join(project, name), text);
}

function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd: project, encoding: "utf8" });
}

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "unlit-"));
  const tarball = readdirSync("../target/npm").find((name) => name.endsWith(".tgz")) ?? "";
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", resolve("../target/npm", tarball));
});

test.afterAll(() => rmSync(project, { recursive: true }));

/** The manual's examples as one program, in which each `value; // result` is an assertion. */
function examples(): string {
  const manual = readFileSync(join(project, "node_modules/unlit/README.md"), "utf8");
  const code = Array.from(manual.matchAll(/```js\n(.*?)```/gs), ([, block]) => block).join("");
  return code.replace(/^(.+);\s+\/\/ (.+)$/gm, "same($1, $2);");
}

test("the manual's examples run in Node, and their types hold", () => {
  expect(examples().match(/^same/gm)?.length).toBeGreaterThan(8);
  write("examples.js", `import { deepEqual as same } from "node:assert/strict";\n${examples()}`);
  run("node", "examples.js");
  write("examples.ts", `declare function same(a: unknown, b: unknown): void;\n${examples()}`);
  run(
    "node",
    resolve("node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "examples.ts",
  );
});

test("every kind of value is taken, and bad input is refused in JavaScript's words", () => {
  write(
    "values.js",
    String.raw`
    import { deepEqual as same, throws } from "node:assert/strict";
    import { check, generate, hint, solve } from "unlit";
    same(solve([[true, true], [true, null]]).presses, [1]);
    same(solve(["110"], { size: [1, 3], goal: [[0, 0, "?"]] }).cost, 1);
    same(solve("101", { graph: [[1, 3]] }).cost, 1);
    same(solve("11/00", { pattern: [[0, 1, 1]], fit: true }).presses, [1]);
    same(solve("11", { locked: [1] }).presses, [2]);
    same(solve("1", { states: 4, bothWays: true }).reverses, [1]);
    same(solve("10/00", { pattern: "lines", goal: "fewest" }).cost, 1);
    same(solve("SS/SN", { symbols: ["N", "E", "S"] }).cost, 1);
    same(solve("11", { rules: { version: 1, wiring: [{ name: "a", cells: [1, 2] }] } }).press_names, ["a"]);
    same(check("10", solve("10")), { status: "right" });
    same(hint("11", [1]).move, undefined);
    same(generate({ shape: "00/0~", par: 3, seed: 1 })[0].board[1][1], null);
    throws(() => solve("OO-"), ({ message }) => /on: "O"/.test(message) && !/--on/.test(message));
    throws(() => solve("11", { holdCots: 2 }), /no option/);
    throws(() => solve("11\n11\n\n00\n00"), /one board/);
    throws(() => hint("11", [9]), /no button 9/);
    throws(() => generate({ par: 16 }), /worst case is 15/);
    throws(() => generate({ count: -1 }), /whole numbers/);
    `,
  );
  run("node", "values.js");
  expect(readFileSync(join(project, "node_modules/unlit/licences.txt"), "utf8")).toContain("fearless_simd");
});

test("it runs under Vite, in development and built, on a page and in a worker", async ({ page }) => {
  const solving =
    'import { solve } from "unlit"; const { cost } = solve("1100/1000/0000/0001", { holdCost: 2 });';
  write("worker.js", `${solving} postMessage(cost);`);
  write(
    "main.js",
    `${solving}
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) =>
      document.body.append(cost + " and " + data);`,
  );
  write("index.html", '<body><script type="module" src="./main.js"></script></body>');
  const local = { host: "127.0.0.1", port: 0 };
  const config = {
    root: project,
    configFile: false,
    logLevel: "error",
    worker: { format: "es" },
    server: local,
    preview: local,
  } as const;
  await build(config);
  for (const start of [async () => (await createServer(config)).listen(), () => preview(config)]) {
    const server = await start();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await expect(page.locator("body"))
      .toHaveText("3 and 3")
      .finally(() => server.close());
  }
});
