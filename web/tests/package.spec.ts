/** The npm package as its users get it: from the tarball, outside the checkout. */

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";

let project: string;

function write(name: string, text: string): void {
  writeFileSync(join(project, name), text);
}

function run(program: string, ...words: string[]): void {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: project, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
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

test("the manual's examples and the released API run in Node, and their types hold", () => {
  expect(examples().match(/^same/gm)?.length).toBeGreaterThan(8);
  write("examples.ts", examples());
  write("released.ts", readFileSync("tests/fixtures/package-v1.ts", "utf8"));
  write(
    "checks.d.ts",
    `declare function same(actual: unknown, expected: unknown): void;
    declare function throws(call: () => unknown, message: RegExp): void;`,
  );
  const compiler = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext"];
  run("node", ...compiler, "--lib", "es2022", "checks.d.ts", "examples.ts", "released.ts");
  write(
    "checks.js",
    `import { deepEqual as same, throws } from "node:assert/strict";
    Object.assign(globalThis, { same, throws });
    await import("./examples.js");
    await import("./released.js");`,
  );
  // Set this to try another Node, such as the oldest that the package states.
  run(process.env.PACKAGE_NODE ?? "node", "checks.js");
});

test("it ships its licences, and those of what it contains", () => {
  const shipped = (name: string) => readFileSync(join(project, "node_modules/unlit", name), "utf8");
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"])
    expect(shipped(name)).toBe(readFileSync(`../${name}`, "utf8"));
  for (const part of ["fearless_simd", "wasm-bindgen", "Permission is hereby granted"])
    expect(shipped("licences.txt")).toContain(part);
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
