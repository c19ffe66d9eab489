import { type JSX, render } from "preact";
import { Header } from "./parts/Header";
import { Notice, UpdateOffer } from "./parts/Notice";
import { PasteDialog } from "./parts/PasteDialog";
import { PuzzleScreen } from "./screens/PuzzleScreen";
import { Start } from "./screens/Start";
import { followAddress, MAX_TEXT } from "./state/address";
import { answerQuestions } from "./state/answer";
import { screen } from "./state/document";
import { isTyping, listenToKeys } from "./state/input";
import { keepEverything, restoreTab } from "./state/keeping";
import { paste, pasting } from "./state/paste";
import { openPicture, readPictures } from "./state/scan";
import { workOffline } from "./state/update";

function App(): JSX.Element {
  return (
    <>
      <Header />
      <UpdateOffer />
      {screen.value === "start" ? <Start /> : <PuzzleScreen />}
      <footer>
        Everything is worked out on your device. Nothing is sent anywhere. <a href="licences.txt">Licences</a>
        <Notice />
        <PasteDialog />
      </footer>
    </>
  );
}

/** Takes a picture or a text that was pasted or dropped anywhere but in a field. */
async function receive(event: Event, data: DataTransfer | null): Promise<void> {
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (!file && (!text || isTyping(event.target))) return;
  event.preventDefault();
  if (file?.type.startsWith("image/")) {
    pasting.value = undefined;
    await openPicture(file);
  } else {
    // A character takes up to four bytes, so this is enough to tell whether a file is too long.
    paste({ text: file ? await file.slice(0, 4 * MAX_TEXT + 1).text() : (text ?? "") });
  }
}

export function start(): void {
  keepEverything();
  followAddress(restoreTab());
  readPictures();
  answerQuestions();
  listenToKeys();
  addEventListener("paste", (event) => void receive(event, event.clipboardData));
  addEventListener("drop", (event) => void receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  document.body.replaceChildren();
  render(<App />, document.body);
  workOffline();
}
