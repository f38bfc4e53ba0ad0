import { afterEach, expect, test, vi } from "vitest";
import { Progress } from "../../cli/run/progress.ts";

afterEach(() => vi.restoreAllMocks());

test("a run shows its progress only once it has lasted a second", () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const progress = new Progress(8000);
  progress.reached(1000);
  expect(write).not.toHaveBeenCalled();

  now.mockReturnValue(1000);
  progress.reached(2000);
  progress.reached(2001);
  expect(write.mock.calls).toEqual([[expect.stringContaining("Playing: 25% of 8000 ms")]]);
});
