/** Makes control explicit for blocks that lie in a row: a jump wherever one does not fall through. */
import { JUMP, JUMP_IF_ZERO, JUMP_UNLESS_ZERO, targetOf } from "../program.ts";
import type { Block, Routine, Step } from "../program.ts";

export function invertJump(jump: Step): void {
  jump.name = jump.name === JUMP_IF_ZERO ? JUMP_UNLESS_ZERO : JUMP_IF_ZERO;
}

export function placeJumps(routine: Routine): void {
  routine.blocks = routine.blocks.flatMap((block, position) => {
    const following: Block | undefined = routine.blocks[position + 1];
    if (!block.next || block.next === following) return [block];
    const last = block.steps.at(-1);
    const target = targetOf(last);
    if (target && target.block === following) {
      invertJump(last!);
      [target.block, block.next] = [block.next, following];
      return [block];
    }
    block.next = { steps: [{ name: JUMP, inputs: [{ kind: "target", block: block.next }] }] };
    return [block, block.next];
  });
}
