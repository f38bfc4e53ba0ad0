import { main } from "../main.ts";
import { installSystemPackages } from "./install.ts";

await main(installSystemPackages);
