// `npm run bench [-- FILTER]`: the engine's cases, then the page's. The filter "page" picks the page's alone.
// "memory", "workers", "solve", "start" and "deck-report" measure whole commands and can take minutes,
// so they run only when named.
import { setUp } from "./setup.mjs";

const [filter] = process.argv.slice(2);
const ofCommands = ["memory", "workers", "solve", "start", "deck-report"].includes(filter);
const [ofEngine, ofPage] = [filter !== "page" && !ofCommands, filter === "page" || filter === undefined];

await setUp(ofPage ? ["bench", "node", "site"] : ofCommands ? ["bench", "node"] : ["bench"]);
if (ofEngine) await import("../build/bench/main.js");
if (ofPage) await import("../build/bench/page.js");
if (ofCommands) await import(`../build/bench/${filter}.js`);
