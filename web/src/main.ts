/** Loads the editor and then the page, whose modules use the editor from their first line. */

import init from "../pkg/editor";
import address from "../pkg/editor_bg.wasm?url";
import { messageOf } from "./words";

init({ module_or_path: address })
  .then(() => import("./app"))
  .then((app) => app.start())
  .catch((error: unknown) => {
    document.getElementById("loading")?.replaceChildren(`The page did not load. ${messageOf(error)}`);
  });
