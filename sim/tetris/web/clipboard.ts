// Positions in and out of the page, as fumen.
import type { Cart } from "../tetris-host.ts";
import { UserError } from "../../../compiler/user-error.ts";
import { freshSeed } from "../../web/game/live-game.ts";
import { isTextField } from "../../web/input/keyboard.ts";
import { openDialog } from "../../web/ui/dom.ts";
import { fumenOf, practiceFromFumen } from "../fumen.ts";
import type { TetrisApp } from "./app.ts";
import { replaceGame } from "./commands.ts";

const COPIED = "The position is copied, as a fumen.";

export function addClipboard(app: TetrisApp, spare: Cart): void {
  const isForGame = ({ target }: Event): boolean => !openDialog() && !isTextField(target);
  const withKeys = (key: string) => (): void =>
    app.notify(`This browser keeps the clipboard from buttons. Press Ctrl+${key}, or ⌘${key}.`);

  addEventListener("paste", (event) => {
    if (isForGame(event)) paste(app, event.clipboardData?.getData("text/plain") ?? "", spare);
  });
  addEventListener("copy", (event) => {
    if (!isForGame(event) || String(getSelection())) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", fumenOf(app.cart));
    app.notify(COPIED);
  });

  // Where there is no clipboard, these reject as a refusal does.
  const read = async (): Promise<string> => navigator.clipboard.readText();
  const write = async (): Promise<void> => navigator.clipboard.writeText(fumenOf(app.cart));
  app.addCommands({
    "copy-fumen": () => void write().then(() => app.notify(COPIED), withKeys("C")),
    "paste-fumen": () => void read().then((text) => paste(app, text, spare), withKeys("V")),
  });
}

function paste(app: TetrisApp, text: string, spare: Cart): void {
  const { live } = app.game;
  try {
    const block = practiceFromFumen(text, spare, freshSeed());
    replaceGame(app, () => {
      app.suspend();
      live.load(block);
      live.resume();
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    app.notify(`Nothing was pasted: ${error.message}`);
  }
}
