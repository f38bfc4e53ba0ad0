import { run } from "../c-tools/run-program.ts";
import { main } from "../../cli/errors.ts";
import { ROOT } from "../../compiler/paths.ts";

await main(() => {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.c", "*.h"];
  const files = run("git", listing, { cwd: ROOT }).split("\0").filter(Boolean);
  run("clang-format", ["--dry-run", "--Werror", ...files], { cwd: ROOT });
  const checks = ["--enable=warning,portability,performance", "--inline-suppr", "--language=c"];
  run("cppcheck", [...checks, "--quiet", "--error-exitcode=1", ...files], { cwd: ROOT });
  console.log(`${files.length} C files are formatted and pass cppcheck.`);
});
