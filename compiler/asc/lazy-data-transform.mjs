// AssemblyScript sets memory aside for `const x = memory.data(...)` even if no code uses x. This
// compiler plug-in marks such constants @lazy, so that only those in use take flash and RAM.
import { Node, VariableStatement } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

const STATIC_DATA = /^(changetype<\w+>\(\s*)?(memory\.data|ascii)\b/;
const VIEW = /^changetype<\w+>\((\w+)\)$/;

export default class LazyDataTransform extends Transform {
  /** @override @param {import("assemblyscript").Parser} parser */
  afterParse({ sources }) {
    for (const { isLibrary, statements } of sources) {
      const lazy = new Set();
      const variables = isLibrary ? [] : statements.filter((it) => it instanceof VariableStatement);
      const constants = variables.filter(({ range }) => /^(export\s+)?const\b/.test(`${range}`));
      for (const constant of constants.flatMap(({ declarations }) => declarations)) {
        const code = `${constant.initializer?.range}`;
        const isData = STATIC_DATA.test(code) || lazy.has(VIEW.exec(code)?.[1]);
        if (!isData || constant.decorators) continue;
        const { range, text } = constant.name;
        const name = Node.createIdentifierExpression("lazy", range);
        constant.decorators = [Node.createDecorator(name, null, range)];
        lazy.add(text);
      }
    }
  }
}
