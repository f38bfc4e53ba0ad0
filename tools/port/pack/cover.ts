/** The cheapest way to run a run with the operations at hand: a shortest path over its items. */
import type { Stretch } from "../tune/candidates.ts";
import type { Operation } from "./operation.ts";

/** An operation at a place where it fits. Costs are in bytes of flash, time included. */
export interface Use extends Stretch {
  operation: Operation;
  cost: number;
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
    for (let at = 0; at < this.length; at += path.at(-1)!.items.length) {
      path.push(
        this.uses.find((use) => use.start === at && this.costFrom(use) === this.after[at])!,
      );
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
    this.before = [0, ...unreached];
    this.after = [...unreached, 0];
    for (const { start, items, cost } of this.uses) {
      const end = start + items.length;
      this.before[end] = Math.min(this.before[end], this.before[start] + cost);
    }
    for (const use of this.uses.toReversed()) {
      this.after[use.start] = Math.min(this.after[use.start], this.costFrom(use));
    }
  }
}
