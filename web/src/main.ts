import { XzReadableStream } from "xz-decompress";
import init from "../pkg/unlit_wasm";
import engineUrl from "../pkg/unlit.wasm.xz?url";
import { button } from "./dom";
import { Page } from "./page";
import { notice } from "./panels/notice";
import { setUpPaste } from "./panels/paste";
import { setUpTheme } from "./panels/theme";
import { showVerdict } from "./panels/verdict";
import { Search } from "./search/search";
import { messageOf } from "./words";

async function loadEngine(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(engineUrl);
  if (!ok || !body) throw new Error(`The host answered ${status}.`);
  return WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
}

async function start(): Promise<void> {
  const module = await loadEngine();
  await init({ module_or_path: module });

  const page = new Page(new Search(module));
  setUpPaste(page);
  button("share", () => {
    page.remember("replace");
    void copyLink();
  });
  addEventListener("hashchange", () => page.follow());
  page.follow();
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    notice.show("Link copied. It holds the rules and the board.");
  } catch {
    notice.show("Copy the link from the address bar. It holds the rules and the board.");
  }
}

setUpTheme();
start().catch((error: unknown) => {
  showVerdict({ headline: "The solver did not load", tone: "bad", notes: [[messageOf(error)]] });
});
