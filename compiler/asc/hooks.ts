// Saves a cart its boilerplate. Each hook of the library that has been compiled is run around the
// cart's `start` and `step`, and either of those may leave out its result.
import type binaryen from "assemblyscript/binaryen";
import { LIBRARY_NAME } from "../paths.ts";

/** What stored-fields.ts exports. Each gives Report bits. */
export enum StoredHook {
  Load = "__loadStoredFields",
  Check = "__checkStoredFields",
}

const inLibrary = (path: string): string => `~lib/${LIBRARY_NAME}/${path}`;

interface Wrapping {
  /** How many the console passes. A function gets as many of them as it takes. */
  parameters: number;
  before: (string | undefined)[];
  after: (string | undefined)[];
}

export function connectHooks(tools: typeof binaryen, module: binaryen.Module): void {
  const compiled = (path: string): string | undefined =>
    module.getFunction(inLibrary(path)) ? inLibrary(path) : undefined;
  const [load, check] = [StoredHook.Load, StoredHook.Check].map((name) => {
    if (!module.getExport(name)) return undefined;
    const { value } = tools.getExportInfo(module.getExport(name));
    module.removeExport(name);
    return value;
  });
  const buttons = compiled("buttons/Buttons.read") ? undefined : compiled("buttons/readButtons");
  const redraw = compiled("drawing/takeRedraw");
  const transmit = compiled("serial/transmit");

  if (load || module.getExport("start")) {
    wrap(tools, module, "start", { parameters: 2, before: [load], after: [redraw] });
  }
  if (module.getExport("step")) {
    const before = [buttons, compiled("time/countStep")];
    wrap(tools, module, "step", { parameters: 1, before, after: [redraw, check] });
  }
  if (transmit && !module.getExport("transmit")) module.addFunctionExport(transmit, "transmit");
}

/** The new export calls each function in turn, and gives all of their Report bits. */
function wrap(
  tools: typeof binaryen,
  module: binaryen.Module,
  name: string,
  { parameters, before, after }: Wrapping,
): void {
  const own = module.getExport(name) ? tools.getExportInfo(module.getExport(name)) : undefined;
  // An export of the wrong shape stays as it is, to be refused at its line.
  if (own && own.kind !== tools.ExternalFunction) return;
  const callees = [...before, own?.value, ...after]
    .filter((callee) => callee !== undefined)
    .map((callee) => tools.getFunctionInfo(module.getFunction(callee)))
    .map((info) => ({ ...info, count: tools.expandType(info.params).length }));
  const count = Math.max(...callees.map((callee) => callee.count));
  if (count > parameters || (own && callees.length === 1 && callees[0].results === tools.i32))
    return;

  const { i32, local } = module;
  const calls = callees.map((callee) => {
    const values = Array.from({ length: callee.count }, (_, index) => local.get(index, tools.i32));
    const call = module.call(callee.name, values, callee.results);
    if (callee.results === tools.none) return call;
    return local.set(count, i32.or(local.get(count, tools.i32), call));
  });
  const body = module.block(null, [...calls, local.get(count, tools.i32)], tools.i32);
  const types = tools.createType(Array(count).fill(tools.i32));
  module.addFunction(`${name}~hooked`, types, tools.i32, [tools.i32], body);
  module.removeExport(name);
  module.addFunctionExport(`${name}~hooked`, name);
}
