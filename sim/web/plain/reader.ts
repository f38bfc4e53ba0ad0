import { CartHost } from "../../console/host.ts";
import { Dialect } from "../../console/script/dialect.ts";
import { serveReading } from "../files/reader-worker.ts";

serveReading(([module]) => new Dialect(new CartHost(module)));
