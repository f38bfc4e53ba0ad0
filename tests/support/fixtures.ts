import { readFileSync } from "node:fs";
import { newestBlock } from "../../sim/board/journal.ts";

const read = (name: string) => readFileSync(new URL(`../${name}`, import.meta.url));

function hexIn(name: string, pattern: RegExp): Uint8Array {
  const digits = [...read(name).toString().matchAll(pattern)].map(([, hex]) => hex);
  return Buffer.from(digits.join(""), "hex");
}

/** The block of every fixture, by name. */
export function storedBlocks(): [string, Uint8Array][] {
  const storage = JSON.parse(read("web/storage-1.json").toString());
  const exported = JSON.parse(read("fixtures/exported-progress-1.json").toString()).values;
  const stored = (key: string, values = storage) =>
    Buffer.from(JSON.parse(values[`rdc-tetris.${key}`]).data, "base64");
  return [
    ["save-1.bin", read("fixtures/save-1.bin")],
    ["replay-1.txt", hexIn("fixtures/replay-1.txt", /^state (\w+)/gm)],
    ["capture-1.log", hexIn("fixtures/capture-1.log", / B (\w+)/g)],
    ["save-pages-format-1.bin", newestBlock(read("fixtures/save-pages-format-1.bin"))!],
    ["save-2.bin", read("fixtures/save-2.bin")],
    ["replay-2.txt", hexIn("fixtures/replay-2.txt", /^state (\w+)/gm)],
    ["capture-2.log", hexIn("fixtures/capture-2.log", / B (\w+)/g)],
    ["save-pages-format-2.bin", newestBlock(read("fixtures/save-pages-format-2.bin"))!],
    ["the progress of exported-progress-1.json", stored("progress", exported)],
    ["the slot of exported-progress-1.json", stored("slot", exported)],
    ["the progress of storage-1.json", stored("progress")],
    ["the slot of storage-1.json", stored("slot")],
  ];
}
