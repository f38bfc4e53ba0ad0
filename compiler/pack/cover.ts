/** The cheapest way to run a run with the operations at hand: a shortest path over its items. */
import { STAGE_CYCLES, bytesForSpeed, overheads } from "./costs.ts";
import type { Lookup } from "./dictionary.ts";
import type { Item, Run } from "./lower.ts";
import { fit } from "./operation.ts";
import type { Operation } from "./operation.ts";

/** How many bytes of flash it is worth to save one cycle in this item. */
export type Weight = (item: Item) => number;

/** Items that one operation could run, from `start` in the run. */
export interface Stretch {
  run: Run;
  start: number;
  items: Item[];
}

/** An operation at a place where it fits. Costs are in bytes of flash, time included. */
export interface Use extends Stretch {
  operation: Operation;
  bytes: number;
  cost: number;
}

/** Gives the operation's use on a stretch that has its parts' names, if it fits there. */
export function user(
  operation: Operation,
  weight: Weight,
): (stretch: Stretch, dictionary: Lookup) => Use | undefined {
  const cycles = overheads(operation);
  const forSpeed = bytesForSpeed(operation);
  return ({ run, start, items }, dictionary) => {
    const found = fit(operation, items, dictionary);
    if (!found) return undefined;
    let cost = found.bytes - forSpeed + found.stages * STAGE_CYCLES * weight(items[0]);
    items.forEach((item, part) => (cost += weight(item) * cycles[part]));
    return { run, start, items, operation, bytes: found.bytes, cost };
  };
}

export class Cover {
  private uses: Use[] = [];
  /** The least cost of the items before each position, and of those from it on. */
  private before: number[] = [];
  private after: number[] = [];
  private stale = true;

  constructor(private readonly length: number) {}

  add(use: Use): void {
    this.uses.push(use);
    this.stale = true;
  }

  remove(operation: Operation): void {
    this.uses = this.uses.filter((use) => use.operation !== operation);
    this.stale = true;
  }

  get cost(): number {
    this.solve();
    return this.after[0];
  }

  /** How much cheaper the run would be with this use. */
  saving({ start, items, cost }: Use): number {
    return Math.max(0, this.cost - (this.before[start] + cost + this.after[start + items.length]));
  }

  path(): Use[] {
    this.solve();
    const path: Use[] = [];
    let at = 0;
    for (const use of this.uses) {
      if (use.start !== at || this.costFrom(use) !== this.after[at]) continue;
      path.push(use);
      at += use.items.length;
    }
    return path;
  }

  private costFrom({ start, items, cost }: Use): number {
    return cost + this.after[start + items.length];
  }

  private solve(): void {
    if (!this.stale) return;
    this.stale = false;
    this.uses.sort((a, b) => a.start - b.start);
    const unreached = new Array<number>(this.length).fill(Infinity);
    this.before = [0].concat(unreached);
    this.after = unreached.concat(0);
    this.uses.forEach(({ start, items, cost }) => {
      const end = start + items.length;
      this.before[end] = Math.min(this.before[end], this.before[start] + cost);
    });
    this.uses.toReversed().forEach((use) => {
      this.after[use.start] = Math.min(this.after[use.start], this.costFrom(use));
    });
  }
}

export type Coverer = (run: Run, dictionary: Lookup) => Cover;

/** The operations whose parts have the names that lead here, and where each further name leads. */
interface Branching {
  users: ReturnType<typeof user>[];
  next: Map<string, Branching>;
}

export function coverer(operations: readonly Operation[], weight: Weight): Coverer {
  const root: Branching = { users: [], next: new Map() };
  for (const operation of operations) {
    let at = root;
    for (const { name } of operation.parts) {
      if (!at.next.has(name)) at.next.set(name, { users: [], next: new Map() });
      at = at.next.get(name)!;
    }
    at.users.push(user(operation, weight));
  }
  return (run, dictionary) => {
    const cover = new Cover(run.items.length);
    run.items.forEach((_, start) => {
      let at: Branching | undefined = root;
      for (let end = start; (at = at.next.get(run.items[end++]?.name));) {
        const stretch = { run, start, items: run.items.slice(start, end) };
        at.users.forEach((use) => {
          const found = use(stretch, dictionary);
          if (found) cover.add(found);
        });
      }
    });
    return cover;
  };
}
