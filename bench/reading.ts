// What the largest files that the reader accepts cost `rdc-tetris run`, on this computer.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_SCRIPT_BYTES } from "../sim/console/script/limits.ts";
import { BUILD } from "../compiler/paths.ts";
import type { Table } from "./table.ts";

const FILES: [label: string, head: string, filler: string][] = [
  ["Blank lines", "", "\n"],
  ["`$00 K` and then spaces", "$00 K", " "],
  ["Comments", "", "#\n"],
  ["Log lines, each a new game", "", "$00 G 1*18\r\n"],
  ["Broken log lines", "$00 G 1*18", "$00 K"],
];

const REPORT =
  "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";

export function readingTable(): Table {
  const file = join(BUILD, "bench", "large.txt");
  mkdirSync(join(BUILD, "bench"), { recursive: true });
  const rows = FILES.map(([label, head, filler]) => {
    writeFileSync(file, head.padEnd(MAX_SCRIPT_BYTES, filler));
    const args = ["--import", REPORT, join(BUILD, "cli.js"), "run", file];
    const { stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trimEnd().split("\n").at(-1)!);
    const cpuMs = (usage.userCPUTime + usage.systemCPUTime) / 1000;
    return { label, values: [cpuMs, usage.maxRSS / 1024] };
  });
  rmSync(file);
  return { name: "reading", heading: "32 MB of", columns: ["CPU, ms", "Memory, MB"], rows };
}
