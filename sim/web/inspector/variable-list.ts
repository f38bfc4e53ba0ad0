import type { CartInfo } from "../../../compiler/cart-info.ts";
import { Watch } from "../../console/watch.ts";
import { make, setText } from "../ui/dom.ts";

const LEFT_OUT =
  "Nothing reads it, so the compiler has left it out. Export it from index.ts to keep it.";

/** A row for each of a cart's top-level variables. An object opens to a row for each field. */
export class VariableList {
  readonly element: HTMLElement;
  private readonly rows: { watch: Watch; value: HTMLElement; group?: HTMLDetailsElement }[] = [];

  constructor(readonly info: CartInfo) {
    const rows = (info.variables?.all ?? []).map(({ name, word, constant }) =>
      word !== undefined || constant
        ? this.variable(name)
        : row(name, make("small", { title: LEFT_OUT }, "never read")),
    );
    const none = rows.length ? [] : [make("small", {}, "The cart has no top-level variables.")];
    const attributes = { id: "variables", role: "group", "aria-label": "Variables", tabindex: "0" };
    this.element = make("div", attributes, ...rows, ...none);
  }

  show(snapshot: Uint8Array): void {
    for (const { watch, value, group } of this.rows) {
      if (group?.open !== false) setText(value, watch.show(watch.valueIn(snapshot)));
    }
  }

  private variable(name: string): HTMLElement {
    const { type } = new Watch(this.info, name);
    if (type.kind !== "object" || !type.fields.length) return this.watched(name, name);
    const group = make("details", {}, make("summary", { "data-repeats": "" }, name));
    for (const field of type.fields) {
      group.append(this.watched(field.name, `${name}.${field.name}`, group));
    }
    return group;
  }

  private watched(label: string, name: string, group?: HTMLDetailsElement): HTMLElement {
    const value = make("span", { "data-variable": name });
    this.rows.push({ watch: new Watch(this.info, name), value, group });
    return row(label, value);
  }
}

const row = (name: string, value: HTMLElement): HTMLElement =>
  make("p", {}, make("span", {}, name), value);
