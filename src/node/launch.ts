#!/usr/bin/env node
// What `tickwright` runs. The command line itself is cli.ts, which is bundled beside this file.
import { runBundle } from "./code-cache.ts";

const BUNDLE = "commands.cjs";

const { fileURLToPath } = process.getBuiltinModule("node:url");
const [, , command = ""] = process.argv;
const use = process.argv.includes("--help") || !/^[a-z]+$/.test(command) ? "help" : command;
runBundle(fileURLToPath(new URL(BUNDLE, import.meta.url)), use);
