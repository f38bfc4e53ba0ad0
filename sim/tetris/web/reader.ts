import { Cart } from "../tetris-host.ts";
import { serveReading } from "../../web/files/reader-worker.ts";
import { TetrisDialect } from "../dialect.ts";

serveReading(([module, released]) => new TetrisDialect(new Cart(module), new Cart(released)));
