// Runs before `npm pack`: adds the firmware images where Arm's compiler exists.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { BOARDS } from "../boards/index.ts";
import { buildGameFirmware } from "./firmware/build.ts";
import { firmwareFiles } from "./firmware/files.ts";
import { describeImage } from "./firmware/sizes.ts";
import { main } from "./main.ts";

await main(async () => {
  if (spawnSync("arm-none-eabi-gcc", ["--version"]).error) {
    // Images left from an older cart must not ship beside this one.
    for (const board of BOARDS) {
      rmSync(firmwareFiles(board).folder, { recursive: true, force: true });
    }
    console.error("arm-none-eabi-gcc is not installed, so this package has no firmware images.");
  } else {
    for (const image of await buildGameFirmware()) console.error(describeImage(image));
  }
});
