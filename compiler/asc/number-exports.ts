// The console passes only i32, and people write `step(inputs: number): number`. Such an export gets
// a wrapper that converts, as a cast would.
import type binaryen from "assemblyscript/binaryen";
import { CONTRACT_EXPORTS } from "../contract-functions.ts";

type Conversion = (value: binaryen.ExpressionRef) => binaryen.ExpressionRef;

export function convertAtExports(tools: typeof binaryen, module: binaryen.Module): void {
  const { i32, i64, f32, f64 } = module;
  const fromWord = new Map<binaryen.Type, Conversion>([
    [tools.i64, i64.extend_s],
    [tools.f32, f32.convert_s.i32],
    [tools.f64, f64.convert_s.i32],
  ]);
  const toWord = new Map<binaryen.Type, Conversion>([
    [tools.i64, i32.wrap],
    [tools.f32, i32.trunc_s_sat.f32],
    [tools.f64, i32.trunc_s_sat.f64],
  ]);
  for (const { name } of CONTRACT_EXPORTS) {
    const exported = module.getExport(name) && tools.getExportInfo(module.getExport(name));
    if (!exported || exported.kind !== tools.ExternalFunction) continue;
    const { params, results } = tools.getFunctionInfo(module.getFunction(exported.value));
    const types = tools.expandType(params);
    if (!toWord.has(results) && !types.some((type) => fromWord.has(type))) continue;

    const values = types.map((type, index) => {
      const word = module.local.get(index, tools.i32);
      return fromWord.get(type)?.(word) ?? word;
    });
    const call = module.call(exported.value, values, results);
    const words = tools.createType(types.map(() => tools.i32));
    const result = results === tools.none ? tools.none : tools.i32;
    const wrapper = `${exported.value}~converting`;
    module.addFunction(wrapper, words, result, [], toWord.get(results)?.(call) ?? call);
    module.removeExport(name);
    module.addFunctionExport(wrapper, name);
  }
}
