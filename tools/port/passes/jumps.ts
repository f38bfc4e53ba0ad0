/** Makes control explicit for blocks that lie in a row: a jump wherever one does not fall through. */
import { JUMP, invertJump, targetOf } from "../program.ts";
import type { Block, Routine } from "../program.ts";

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
