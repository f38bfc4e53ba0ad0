import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder with an awkward name. It is empty as each test file begins: see each-file.ts. */
export const SCRATCH = join(tmpdir(), `rdc carts, é漢 ${process.pid}`);
