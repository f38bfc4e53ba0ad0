import asc from "assemblyscript/asc";
import { tsImport } from "tsx/esm/api";

const { installLibrary } = await tsImport("./compiler/asc/library.ts", import.meta.url);
// The specs get the console's library, but keep the runtime that as-pect needs.
const files = {};
installLibrary(files);
for (const name in files) if (name.startsWith("rdc-tetris/")) asc.libraryFiles[name] = files[name];

export default {
  entries: ["assembly/**/*.spec.ts"],
  instantiate: (memory, createImports, instantiate, binary) =>
    instantiate(binary, createImports({ env: { memory } })),
};
