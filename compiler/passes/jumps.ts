/** Makes control explicit for blocks that lie in a row: a jump wherever one does not fall through. */
import { JUMP, invertJump, samePlace, targetOf } from "../wasm3/program.ts";
import type { Block, Routine } from "../wasm3/program.ts";

/** Whether the block's return is all that the other block does. */
function endsAlike({ steps }: Block, other: Block): boolean {
  const [mine, theirs] = [steps.at(-1), other.steps.at(0)];
  if (mine?.name !== "Return" || theirs?.name !== "Return") return false;
  return mine.inputs.every((result) => samePlace(result, theirs.inputs[0]));
}

export function placeJumps(routine: Routine): void {
  routine.blocks = routine.blocks.flatMap((block, position) => {
    const following: Block | undefined = routine.blocks[position + 1];
    if (following && endsAlike(block, following)) {
      block.steps.pop();
      block.next = following;
    }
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
