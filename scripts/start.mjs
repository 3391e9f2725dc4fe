// `npm start`: sets the project up, then becomes the command line.
import { setUp } from "./setup.mjs";

// npm moves to the package's root, but the user's paths start from where they typed.
const typedIn = process.env.npm_lifecycle_event === "start" ? process.env.INIT_CWD : undefined;
const workingDirectory = typedIn ?? process.cwd();
const ALSO_NEEDED = new Map([
  ["ui", "site"],
  ["init", "schema"],
]);
await setUp(["node", ALSO_NEEDED.get(process.argv[2])].filter(Boolean));
process.chdir(workingDirectory);

if (process.argv.length === 2) process.argv.push("run", "journey/classic-balanced");
await import("../dist/node/cli.js");
