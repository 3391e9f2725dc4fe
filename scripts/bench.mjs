// `npm run bench [-- FILTER]`: the engine's cases, then the page's. The filter "page" picks the page's alone.
// "memory" takes minutes, so it is measured only when named.
import { setUp } from "./setup.mjs";

const [filter] = process.argv.slice(2);
const ofMemory = filter === "memory";
const [ofEngine, ofPage] = [filter !== "page" && !ofMemory, filter === "page" || filter === undefined];

await setUp(ofPage ? ["bench", "node", "site"] : ofMemory ? ["bench", "node"] : ["bench"]);
if (ofEngine) await import("../build/bench/main.js");
if (ofPage) await import("../build/bench/page.js");
if (ofMemory) await import("../build/bench/memory.js");
