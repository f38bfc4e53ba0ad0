// The cycles are emulated, so they do not depend on this machine's speed.
import { expect, test } from "vitest";
import { JOBS } from "../../bench/jobs/list.ts";
import { measureJob } from "../../bench/jobs/measure.ts";
import { GOALS, ratioOf } from "../../bench/jobs/tables.ts";
import { IS_FULL } from "../support/sweep.ts";

const SAMPLE = ["sort", "pid", "vectors"];

test.each(JOBS.filter(({ name }) => IS_FULL || SAMPLE.includes(name)))(
  "$name scores the same on both hosts and in C, and meets its goal",
  async (job) => {
    expect(ratioOf(await measureJob(job))).toBeLessThanOrEqual(GOALS[job.kind]);
  },
);
