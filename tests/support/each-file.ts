// Runs before each test file. Any other module runs only once, for all the files of a process.
import { mkdirSync, rmSync } from "node:fs";
import { afterAll } from "vitest";
import "./equal-arrays.ts";
import { SCRATCH } from "./scratch.ts";

const remove = () => rmSync(SCRATCH, { recursive: true, force: true });
remove();
mkdirSync(SCRATCH);
afterAll(remove);
