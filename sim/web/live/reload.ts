// Added to the page under `npm start` only. It stands alone, as there may be no cart to show.
// It asks again and again: a browser has only six connections for all its tabs, so none is held.
import { make, onDialogChange, openDialog, setText } from "../ui/dom.ts";
import { type BuildStatus, fromServer, STATUS_PATH } from "./protocol.ts";

const ASK_EVERY_MS = 200;
const ASK_STOPPED_SERVER_EVERY_MS = 1000;
/** The server cannot answer while its compiler runs. */
const SILENT_IF_BUILDING_MS = 300;

const BUILDING = "Building…";
const FAILED = "The build failed.";
const STOPPED = "The server has stopped, so saving changes nothing here.";

const badge = make("p", { id: "build-badge", "aria-live": "polite" });
const messages = make("pre", { role: "alert" });
/** A modal dialog keeps the keys and the focus from the page behind it. */
const overlay = make("dialog", { id: "build-error", tabindex: "-1" }, messages);
let error: string | undefined;

function render(): void {
  // The flash dialog names the error itself, and its result must stay in sight.
  const isWanted = error !== undefined && !document.querySelector("#flash-dialog[open]");
  if (isWanted) setText(messages, `${FAILED} The page goes on when a build works.\n\n${error}`);
  if (isWanted && !overlay.open) overlay.showModal();
  else if (!isWanted) overlay.close();
  const front = overlay.open ? overlay : (openDialog() ?? document.body);
  if (badge.parentElement !== front) front.append(badge);
}

async function ask(): Promise<void> {
  const silence = setTimeout(() => setText(badge, BUILDING), SILENT_IF_BUILDING_MS);
  const status: BuildStatus | undefined = await fetch(STATUS_PATH)
    .then((response) => response.json())
    .catch(() => undefined);
  clearTimeout(silence);

  error = status?.error;
  render();
  setText(badge, status ? describe(status) : STOPPED);
  const isOld = status && !status.error && status.build !== fromServer("build");
  if (isOld && !document.querySelector("#flash-dialog [aria-busy=true]")) location.reload();
  else setTimeout(ask, status ? ASK_EVERY_MS : ASK_STOPPED_SERVER_EVERY_MS);
}

function describe(status: BuildStatus): string {
  if (status.isBuilding) return BUILDING;
  return status.error && !overlay.open ? FAILED : "";
}

overlay.addEventListener("cancel", (event) => event.preventDefault());
document.body.append(overlay);
onDialogChange(render);
void ask();
