// Builds the wasm cores, and the modules that embed them, so that no platform or bundler has to find a .wasm file.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { runTool } from "./tool.mjs";

const TRANSFORMS = ["layout", "inline"].flatMap((name) => ["--transform", `./scripts/${name}-transform.mjs`]);
/** What asc enables, with asconfig.json's SIMD. A binary does not record them. */
const FEATURES = ["MutableGlobals", "SignExt", "NontrappingFPToInt", "BulkMemory", "BulkMemoryOpt", "SIMD128"];
const PARTING_PASSES = ["set-globals", "simplify-globals", "precompute", "vacuum", "remove-unused-module-elements"];

/** Without Node's decoder, a plain loop is several times as quick as `Uint8Array.from`. */
const decoding = (text) => `{
  const text = ${text};
  if (globalThis.Buffer) return globalThis.Buffer.from(text, "base64");
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}`;

/** The core's `Model` enum, in order. */
function modelNames() {
  const [, members] = readFileSync("src/generated/layout/driver.ts", "utf8").match(
    /^export const Model = (.*) as const;$/m,
  );
  return Object.keys(JSON.parse(members)).map((name) => name.toLowerCase());
}

/** Makes the imported model a constant, and drops the code that can no longer be reached. */
function specialise(binaryen, whole, model) {
  const module = binaryen.readBinary(whole);
  module.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
  // Imports come first, and the model is the only global among them.
  binaryen.setPassArgument("set-globals", `${binaryen.getGlobalInfo(module.getGlobalByIndex(0)).name}=${model}`);
  module.runPasses(PARTING_PASSES);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}

/** The models are optimised together and parted afterwards, so the rules that they share are optimised only once. */
export async function buildReleaseCores() {
  const { main } = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const { error } = await main(["--target", "release", ...TRANSFORMS], { stderr: process.stderr });
  if (error) throw error;

  for (const folder of ["build/cores", "src/generated/cores"]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  const [whole, names] = [readFileSync("build/core.wasm"), modelNames()];
  for (const [model, name] of names.entries()) {
    const bytes = Buffer.from(specialise(binaryen, whole, model));
    writeFileSync(`build/cores/${name}-core.wasm`, bytes);
    writeFileSync(
      `src/generated/cores/${name}-core.ts`,
      `export const base64: string = "${bytes.toString("base64")}";\n`,
    );
  }
  writeFileSync(
    "src/generated/core.ts",
    `const CORES = [${names.map((name) => `() => import("./cores/${name}-core.ts")`).join(", ")}];

export async function coreBytes(model: number): Promise<BufferSource> ${decoding("(await CORES[model]()).base64")}\n`,
  );
}

/** One core for every model, with its assertions. */
export async function buildCheckedCore() {
  await runTool("assemblyscript/bin/asc.js", "--target", "checked");
  const base64 = readFileSync("build/core-checked.wasm", "base64");
  writeFileSync("build/core-checked.ts", `export const coreBytes = async () => ${decoding(`"${base64}"`)};\n`);
}
