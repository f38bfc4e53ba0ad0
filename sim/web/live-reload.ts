// Added to the page under `npm start` only. It stands alone, as there may be no cart to show.
import type { BuildStatus } from "./build-status.ts";

/** The build that this page came from. */
const BUILD = document.currentScript!.dataset.build;

const errors = document.body.appendChild(document.createElement("pre"));
errors.role = "alert";
errors.hidden = true;
errors.style.cssText = `position: fixed; inset: 0; z-index: 9; margin: 0; padding: 2rem;
  overflow: auto; background: #180c0cf2; color: #ffb4b4; font: 15px/1.5 monospace`;

new EventSource("/builds").addEventListener("message", ({ data }) => {
  const { build, error }: BuildStatus = JSON.parse(data);
  errors.hidden = !error;
  errors.textContent = `The build failed. Save a file to try again.\n\n${error}`;
  // A dialog would stand in front of the error, and offer to flash the build before it.
  if (error) document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  else if (build !== BUILD) reloadUnlessFlashing();
});

function reloadUnlessFlashing(): void {
  if (document.querySelector("#flash-dialog :disabled")) setTimeout(reloadUnlessFlashing, 100);
  else location.reload();
}
