import { cpSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { tsImport } from "tsx/esm/api";

const { installLibrary } = await tsImport("./compiler/asc/library.ts", import.meta.url);
// The specs get the console's library, but keep the runtime that as-pect needs.
const files = {};
installLibrary(files);
for (const name in files) if (name.startsWith("rdc-tetris/")) asc.libraryFiles[name] = files[name];

// as-pect reads only the disk, so it gets a copy of Tetris with the generated tables in it.
const COPY = "build/specs";
const { TETRIS_PLUG_IN } = await tsImport("./sim/tetris/plug-in/index.ts", import.meta.url);
const { DEFAULT_ART: art } = await tsImport("./assembly/console/art/art.ts", import.meta.url);
const folder = "assembly/tetris";
const generated = await TETRIS_PLUG_IN.generate({ folder, shownAs: folder, art, keys: {} });
rmSync(COPY, { recursive: true, force: true });
for (const source of ["assembly", "tests/support/assembly"]) {
  cpSync(source, `${COPY}/${source}`, { recursive: true });
}
for (const [path, text] of Object.entries(generated.files)) {
  writeFileSync(`${COPY}/${folder}/${path}`, text);
}

export default {
  entries: [`${COPY}/assembly/**/*.spec.ts`],
  instantiate: (memory, createImports, instantiate, binary) =>
    instantiate(binary, createImports({ env: { memory } })),
};
