// `npm run bench [-- FILTER]`: the engine's cases, then the page's. The filter "page" picks the page's alone.
import { setUp } from "./setup.mjs";

const [filter] = process.argv.slice(2);
const [ofEngine, ofPage] = [filter !== "page", filter === "page" || filter === undefined];

await setUp(ofPage ? ["bench", "node", "site"] : ["bench"]);
if (ofEngine) await import("../build/bench/main.js");
if (ofPage) await import("../build/bench/page.js");
