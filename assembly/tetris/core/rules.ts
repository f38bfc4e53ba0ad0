// The mode's declaration, from declared/modes.ts. The code asks `rules`, never which mode it is.
import { Mode, Rule } from "../declared/modes";
import { BUILT_MODES, BUILT_RULES, COMMON_RULES, MODE_ROW_BYTES } from "../declared/tables";
import { modeRow, ModeRow } from "../declared/tables";

@unmanaged
class Rules extends ModeRow {
  /** For a rule that no built mode has, this is a constant `false`, and its part takes no memory. */
  @inline
  has(anyOf: Rule): bool {
    return (BUILT_RULES & anyOf) != 0 && ((COMMON_RULES & anyOf) != 0 || (this.flags & anyOf) != 0);
  }
}

/** A copy of the mode's row, as fields at fixed addresses are the quickest to read. */
export const rules = changetype<Rules>(memory.data(MODE_ROW_BYTES + 4, 4));

export function useRulesOf(mode: Mode): void {
  memory.copy(changetype<usize>(rules), changetype<usize>(modeRow(mode)), MODE_ROW_BYTES);
}

export function isModeBuilt(mode: Mode): bool {
  return ((BUILT_MODES >> mode) & 1) != 0;
}
