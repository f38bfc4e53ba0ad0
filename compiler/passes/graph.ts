/** The shape of a function's control flow: an order for its blocks, and its loops. */
import { successors } from "../wasm3/program.ts";
import type { Block, Routine } from "../wasm3/program.ts";

/** Each block that the entry leads to, after all that jump to it but those that close a loop. */
function inFlowOrder(entry: Block): Block[] {
  const finished: Block[] = [];
  const seen = new Set([entry]);
  const path = [{ block: entry, untried: [...successors(entry)] }];
  while (path.length > 0) {
    const next = path.at(-1)!.untried.shift();
    if (!next) finished.push(path.pop()!.block);
    else if (!seen.has(next)) {
      seen.add(next);
      path.push({ block: next, untried: [...successors(next)] });
    }
  }
  return finished.reverse();
}

export class Graph {
  readonly order: Block[];
  /** By its first block. A loop that has a second way in holds the function's entry too. */
  readonly loops = new Map<Block, Set<Block>>();
  private readonly ways = new Map<Block, Block[]>();
  private readonly places = new Map<Block, number>();

  constructor({ blocks }: Routine) {
    this.order = inFlowOrder(blocks[0]);
    this.order.forEach((block, place) => {
      this.places.set(block, place);
      this.ways.set(block, []);
    });
    for (const block of this.order) {
      for (const next of new Set(successors(block))) this.predecessors(next).push(block);
    }
    for (const head of this.order) {
      const body = new Set(this.predecessors(head).filter((from) => this.goesBack(from, head)));
      if (body.size === 0) continue;
      for (const block of body) {
        if (block !== head) this.predecessors(block).forEach((from) => body.add(from));
      }
      this.loops.set(head, body.add(head));
    }
  }

  predecessors(block: Block): Block[] {
    return this.ways.get(block)!;
  }

  goesBack(from: Block, to: Block): boolean {
    return this.places.get(to)! <= this.places.get(from)!;
  }

  /** Those that a jump from one block to another ends. */
  loopsLeft(from: Block, to: Block): Set<Block>[] {
    return [...this.loops.values()].filter((body) => body.has(from) && !body.has(to));
  }
}
