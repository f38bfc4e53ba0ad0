// The compiler's plug-in for `ascii`: as-pect finds only those that lie beside its config.
export { default } from "./compiler/asc/ascii-transform.mjs";
