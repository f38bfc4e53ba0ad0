// `npm run specs`. as-pect cannot compare objects under the AssemblyScript that compiles carts, so
// in this process every import of the compiler leads to an older one.
import { register } from "node:module";
import process from "node:process";
import { isMainThread } from "node:worker_threads";

/** @type {import("node:module").ResolveHook} */
export const resolve = (name, context, next) =>
  next(name.replace(/^assemblyscript(?=\/|$)/, "assemblyscript-for-as-pect"), context);

// Node reads this file again, in a thread of its own, for the hook.
if (isMainThread) {
  register(import.meta.url);
  const { asp } = await import("@as-pect/cli");
  await asp(process.argv);
}
