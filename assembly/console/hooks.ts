// A hook is a function of this library that the compiler runs around the cart's `start` or `step`,
// or exports for it. compiler/asc/hooks.ts does so for each that has been compiled.

export class Hooks {
  /**
   * Code that needs a hook says `if (Hooks.never) hook()`. AssemblyScript then compiles the hook,
   * and the optimiser drops that call. So a cart has only the hooks of what it uses.
   */
  @lazy static never: bool = false;
}
