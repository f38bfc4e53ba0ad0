import { replayUpTo } from "../../console/script/replay.ts";
import type { App } from "../app.ts";
import { importWaiting } from "../storage/backup.ts";
import { exportProgress, importProgress } from "./progress-file.ts";
import { type LoadDialect, ReplayFiles } from "./replays.ts";
import { acceptDroppedFiles, filePicker } from "./transfer.ts";

export function addFileCommands(app: App, loadDialect: LoadDialect): void {
  const replays = new ReplayFiles(app, loadDialect);
  const { live } = app.game;
  const open = (file: File): void => void replays.open(file);
  const take = (file: File): void => void importProgress(app, file);
  acceptDroppedFiles((file) => (/\.json$/i.test(file.name) ? take : open)(file));
  app.addCommands({
    open: filePicker("script-file", open),
    import: filePicker("progress-file", take),
    export: () => exportProgress(app),
    picture: () => void replays.downloadPicture(),
    download() {
      const replay = app.replay?.replay ?? live.recording;
      void replays.download(replayUpTo(replay, replay.end));
    },
    "download-previous": () => void replays.download(live.previous!),
  });
  app.attempt(() => importWaiting(app.cartStorage));
}
