// The cart's compiler plug-ins, for the specs: as-pect finds only those that lie beside its config.
import AsciiTransform from "./compiler/asc/ascii-transform.mjs";
import TableTransform from "./sim/tetris/plug-in/table-transform.mjs";

export default class CartTransforms extends TableTransform {
  afterParse(parser) {
    super.afterParse(parser);
    new AsciiTransform().afterParse(parser);
  }
}
