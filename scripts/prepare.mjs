// npm's `prepare` step, which builds the package before it is packed or installed from git.
// It is JavaScript because it runs before there is anything to run TypeScript with.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import process from "node:process";

const { npm_config_global, npm_config_global_prefix = "", npm_package_name = "" } = process.env;

/**
 * To get a git clone's dev dependencies, `npm install --global git+URL` runs a second npm in it.
 * That one inherits --global: it moves the folder being installed aside, and puts a link to the
 * temporary clone in its place. Left so, the install reports success and leaves no command.
 * @param {string} link
 */
function putFolderBack(link) {
  const aside = readdirSync(dirname(link)).find((name) => name.startsWith(`.${basename(link)}-`));
  unlinkSync(link);
  if (aside) renameSync(join(dirname(link), aside), link);
  else mkdirSync(link);
}

/** The types of "rdc-tetris/host". */
function writeHostTypes() {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "scripts/host-types.json"];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  copyFileSync("assembly/console/calls.d.ts", "build/types/assembly/console/calls.d.ts");
  // AssemblyScript's imports have no extension, which TypeScript allows only in CommonJS.
  writeFileSync("build/types/package.json", '{ "type": "commonjs" }\n');
  // Only a cart's tsconfig.json knows the library by its name.
  for (const name of readdirSync("build/types", { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".d.ts")) continue;
    const file = join("build/types", name);
    const path = relative(dirname(file), "build/types/assembly/console/contract");
    const library = JSON.stringify(`./${path.replaceAll("\\", "/")}`);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll('"rdc-tetris/console"', library));
  }
}

const globalFolder = join(
  npm_config_global_prefix,
  process.platform === "win32" ? "node_modules" : "lib/node_modules",
  npm_package_name,
);
const isSecondNpm = Boolean(npm_config_global && process.env._PACOTE_NO_PREPARE_);

if (isSecondNpm && existsSync(globalFolder) && realpathSync(globalFolder) === realpathSync(".")) {
  // The first npm runs this step again, and the build can wait until then.
  putFolderBack(globalFolder);
} else {
  const env = { ...process.env, npm_config_global: "false", npm_config_location: "project" };
  execFileSync(process.execPath, ["scripts/launch.mjs", "scripts/build.ts"], {
    env,
    stdio: "inherit",
  });
  writeHostTypes();
}
