import { type JSX, render } from "preact";
import { registerSW } from "virtual:pwa-register";
import { Header } from "./parts/Header";
import { Notice } from "./parts/Notice";
import { PasteDialog } from "./parts/PasteDialog";
import { openPicture } from "./picture/scan";
import { PictureScreen } from "./screens/PictureScreen";
import { PuzzleScreen } from "./screens/PuzzleScreen";
import { Start } from "./screens/Start";
import { followAddress, MAX_TEXT } from "./state/address";
import { answerQuestions } from "./state/answer";
import { keepGames } from "./state/game";
import { isTyping, listenToKeys } from "./state/input";
import { tell } from "./state/notice";
import { paste, pasting } from "./state/paste";
import { respellGames } from "./state/storage";
import { screen } from "./state/view";

const SCREENS = { start: Start, puzzle: PuzzleScreen, picture: PictureScreen };

function App(): JSX.Element {
  const Screen = SCREENS[screen.value];
  return (
    <>
      <Header />
      <Screen />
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
  respellGames();
  followAddress();
  answerQuestions();
  keepGames();
  listenToKeys();
  addEventListener("paste", (event) => void receive(event, event.clipboardData));
  addEventListener("drop", (event) => void receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  document.body.replaceChildren();
  render(<App />, document.body);

  // The address holds the puzzle and storage holds the game, so both outlast the reload.
  const update = registerSW({
    onNeedRefresh: () =>
      tell("A new version is ready. Your puzzle will stay.", { label: "Update", run: () => void update() }),
  });
}
