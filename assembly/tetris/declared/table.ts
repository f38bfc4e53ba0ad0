/**
 * A list whose rows are declared as the members of an enum, so that a row's name, number and values
 * stand in one place. Hosts run this class. For the cart, sim/tetris/plug-in/table-transform.mjs does the same
 * while compiling; macros.d.ts says how the cart then reads the rows.
 */
export class Table<Row extends object> {
  readonly rows: Row[] = [];

  /** `blank` holds what a row leaves out, unless the row is `like` an earlier one. */
  constructor(private readonly blank: Row) {}

  get count(): number {
    return this.rows.length;
  }

  /** Gives the row's number. */
  add(fields: Partial<Row>): number {
    const base = this.rows[Reflect.get(fields, "like") as number] || this.blank;
    return this.rows.push(Object.assign({}, base, fields)) - 1;
  }
}
