import { join } from "node:path";
import { checkTailCalls } from "../../port/index.ts";
import type { Port } from "../../port/index.ts";
import { BENCH_SOURCE, WARNINGS, buildImage } from "./image.ts";
import type { Image } from "./image.ts";

export function buildPortImage(
  { program, sources, includeDirs, cflags }: Port,
  folder: string,
): Image {
  const flags = [...WARNINGS, ...cflags, ...includeDirs.map((dir) => `-I${dir}`)];
  const engine = { source: join(BENCH_SOURCE, "port_engine.c"), flags: WARNINGS };
  const image = buildImage(
    program,
    [engine, ...sources.map((source) => ({ source, flags }))],
    folder,
  );
  checkTailCalls(image.elf);
  return image;
}
