import { main } from "../../cli/errors.ts";
import { installSystemPackages } from "./install.ts";

await main(installSystemPackages);
