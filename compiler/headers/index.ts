// The C side of facts that have their one source in TypeScript.
import { createHash } from "node:crypto";
import * as contract from "../../assembly/console/contract.ts";
import type { Board } from "../../boards/board.ts";
import { PANEL_SETTINGS_OFFSET } from "../../boards/picture-flags.ts";
import {
  CONTRACT_EXPORTS,
  CONTRACT_IMPORTS,
  type ContractFunction,
} from "../contract-functions.ts";
import { artHeader } from "./art-header.ts";
import { boardHeader, memoryRegions } from "./board-header.ts";
import { header, hex, lowerSnake, type Macros, pascal, upperSnake } from "./c-text.ts";
import { probeLogHeader } from "./probe-log-header.ts";
import { cartHeaderInC } from "../link/cart-header.ts";

function contractNumbers(): Macros {
  const macros: Macros = {};
  // Bundlers list a module's exports in different orders.
  for (const [name, value] of Object.entries(contract).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (typeof value === "number") macros[name] = value;
    else {
      for (const [member, number] of Object.entries(value)) {
        if (typeof number === "number") macros[upperSnake(`${name}_${member}`)] = number;
      }
    }
  }
  return macros;
}

function enumOf(type: string, functions: readonly ContractFunction[]): string {
  const members = functions.map(({ name }) => upperSnake(`${type}_${name}`));
  return `typedef enum { ${members.join(", ")} } ${type};`;
}

function argumentsOf({ name, parameters }: ContractFunction): string {
  const members = parameters.map(lowerSnake).join(", ");
  return `typedef struct { int32_t ${members}; } ${pascal(name)}Arguments;`;
}

function contractHeader(): string {
  return header(
    "assembly/console/",
    contractNumbers(),
    enumOf("Export", CONTRACT_EXPORTS),
    ...CONTRACT_IMPORTS.filter(({ parameters }) => parameters.length > 0).map(argumentsOf),
  );
}

/** Differs if a console built for one description would not serve the other, or today's carts. */
export function descriptionHash(board: Board): number {
  const texts = [boardHeader(board), memoryRegions(board), contractHeader(), cartHeaderInC()];
  return createHash("sha256").update(texts.join("")).digest().readUInt32LE();
}

/** The text of each file that the firmware includes, by name. */
export function generatedFiles(board: Board): Record<string, string> {
  const numbers = {
    PANEL_SETTINGS_OFFSET,
    description_hash: descriptionHash(board),
  };
  return {
    "contract.h": contractHeader(),
    "cart_header.h": cartHeaderInC(),
    "probe_log_layout.h": probeLogHeader(),
    "board.h": boardHeader(board),
    "art.h": artHeader(),
    "memory.ld":
      memoryRegions(board) +
      Object.entries(numbers)
        .map(([name, value]) => `${name} = ${hex(value)};\n`)
        .join(""),
  };
}
