import type { CartHost } from "../../console/host.ts";
import type { App } from "../app.ts";
import { actionButton, byId } from "../ui/dom.ts";
import type { PlainGame } from "./game.ts";

/** The button is there once an import or another tab has displaced a save. */
export function addOtherSaveButton(app: App<CartHost, PlainGame>): void {
  const { game } = app;
  const button = actionButton("other-save", "Other save", {
    title: "Restart with a save that an import or another tab has put aside",
    "data-repeats": "",
  });
  const update = (): void => void (button.hidden = !game.saved.others.length);
  app.addCommands({ "other-save": () => game.switchToOtherSave() });
  game.saved.onOthersChange = update;
  addEventListener("storage", update);
  byId("file-tools").append(button);
  update();
}
