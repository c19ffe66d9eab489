/** The npm package as its users get it: from the tarball, outside the checkout. */

import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, type Page, test } from "@playwright/test";
import esbuild from "esbuild";
import * as vite8 from "vite";
import * as vite7 from "vite-7";
import webpack from "webpack";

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
  for (const name of ["package-v1.ts", "package-v2.ts"])
    cpSync(`tests/fixtures/${name}`, join(project, name));
  write(
    "checks.d.ts",
    `declare function same(actual: unknown, expected: unknown): void;
    declare function throws(call: () => unknown, message: RegExp): void;`,
  );
  const compiler = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext"];
  run("node", ...compiler, "--lib", "es2022", "checks.d.ts", "examples.ts", "package-v1.ts", "package-v2.ts");
  write(
    "checks.js",
    `import { deepEqual as same, throws } from "node:assert/strict";
    Object.assign(globalThis, { same, throws });
    await import("./examples.js");
    await import("./package-v1.js");
    await import("./package-v2.js");`,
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

const SOLVING =
  'import { solve } from "unlit"; const { cost } = solve("1100/1000/0000/0001", { holdCost: 2 });';
const LOCAL = { host: "127.0.0.1", port: 0 };

/** A page that solves a board by itself, and again in a worker. */
function writeSite(): void {
  write("worker.js", `${SOLVING} postMessage(cost);`);
  write(
    "main.js",
    `${SOLVING}
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) =>
      document.body.append(cost + " and " + data);`,
  );
  write("index.html", '<body><script type="module" src="./main.js"></script></body>');
}

interface Server {
  resolvedUrls: { local: string[] } | null;
  close: () => Promise<void>;
}

async function visit(page: Page, server: Server, look: () => Promise<void>): Promise<void> {
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await look().finally(() => server.close());
}

const settings = () =>
  ({ root: project, configFile: false, logLevel: "error", server: LOCAL, preview: LOCAL }) as const;

for (const [name, vite] of Object.entries({ "Vite 7": vite7, "Vite 8": vite8 }))
  test(`it runs under ${name}, in development and built, on a page and in a worker`, async ({ page }) => {
    const look = () => expect(page.locator("body")).toHaveText("3 and 3");
    writeSite();
    await visit(page, await (await vite.createServer(settings())).listen(), look);
    await vite.build(settings());
    await visit(page, await vite.preview(settings()), look);
  });

const BUNDLERS = {
  esbuild: (entry: string, path: string) =>
    esbuild.build({ entryPoints: [entry], bundle: true, outfile: join(path, "main.js") }),
  webpack: (entry: string, path: string) =>
    promisify<webpack.Configuration, unknown>(webpack)({ mode: "production", entry, output: { path } }),
};

for (const [name, bundle] of Object.entries(BUNDLERS))
  test(`the example game is bundled by ${name}, and won with hints`, async ({ page }) => {
    cpSync("example", join(project, "example"), { recursive: true });
    await bundle(join(project, "example/game.js"), join(project, name));
    write(`${name}/index.html`, '<meta charset="utf-8"><body><script src="main.js"></script></body>');
    const click = (name: string) => page.getByRole("button", { name }).click();
    await visit(page, await vite8.preview({ ...settings(), build: { outDir: name } }), async () => {
      for (const par of [1, 2]) {
        for (let move = 0; move < par; move++) await click("Hint");
        await expect(page.getByRole("paragraph")).toHaveText(`Won at ${par}, par ${par}.`);
        await click("Next level");
      }
      await page.getByTitle("Cell 2").click();
      await expect(page.getByRole("paragraph")).toContainText("cannot start on button 2");
      for (const cell of [1, 2, 3, 5]) await page.getByTitle(`Cell ${cell}`).click();
      await expect(page.getByRole("paragraph")).toHaveText("Won at 4, par 4.");
    });
  });

test("a git URL installs the version and the entry that the tarball has", () => {
  const manifest = (folder: string) =>
    JSON.parse(readFileSync(`../${folder}/package.json`, "utf8")) as { version: string; exports: unknown };
  const [root, built] = [manifest("."), manifest("target/npm/unlit")];
  expect(root.version).toBe(built.version);
  expect(JSON.stringify(root.exports).replaceAll("target/npm/unlit/", "")).toBe(
    JSON.stringify(built.exports),
  );
});
