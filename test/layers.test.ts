import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.ts";

const SOURCE = join(ROOT, "src");
const LAYERS = [
  "generated",
  "common",
  "scenario",
  "compiler",
  "rules",
  "models",
  "stats",
  "engine",
  "play",
  "batch",
  "report",
  "request",
  "analysis",
  "lab",
  "page",
  "node",
];

const files = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith(".ts") && path.includes(sep))
  .map((path) => {
    const text = readFileSync(join(SOURCE, path), "utf8");
    const imports = [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) =>
      name.startsWith(".") ? relative(SOURCE, join(SOURCE, dirname(path), name)) : name,
    );
    return { path, text, imports };
  });

const folderOf = (path, depth = 1) => path.split(sep).slice(0, depth).join("/");
const offenders = (isWrong) =>
  files.flatMap(({ path, imports }) =>
    imports.filter((name) => isWrong(path, name)).map((name) => `${path} imports ${name}`),
  );

test("imports point one way", () => {
  expect(files.length).toBeGreaterThan(50);
  expect(offenders((path, name) => LAYERS.indexOf(folderOf(name)) > LAYERS.indexOf(folderOf(path)))).toEqual([]);
});

test("the compiler's stages import one way, and only the emitter knows wasm", () => {
  const rank = (path) =>
    ["syntax", "ir", "check", "passes", "emit"].indexOf(folderOf(path, 2).replace("compiler/", ""));
  const isStage = (path) => folderOf(path) === "compiler";
  expect(files.filter(({ path }) => isStage(path) && rank(path) < 0)).toEqual([]);
  expect(offenders((path, name) => isStage(path) && isStage(name) && rank(name) > rank(path))).toEqual([]);
  const isWasm = (name) => folderOf(name, 3) === "compiler/emit/wasm";
  expect(offenders((path, name) => isWasm(name) && folderOf(path, 2) !== "compiler/emit")).toEqual([]);
});

test("only node/ imports Node's own modules", () => {
  expect(offenders((path, name) => name.startsWith("node:") && folderOf(path) !== "node")).toEqual([]);
});

test("only the registry and the page's surface import a model", () => {
  const isModel = (name) => folderOf(name) === "models" && name.split(sep).length > 2;
  expect(
    offenders(
      (path, name) =>
        isModel(name) &&
        path !== join("models", "index.ts") &&
        folderOf(path) !== "page" &&
        folderOf(path, 2) !== folderOf(name, 2),
    ),
  ).toEqual([]);
});

test("The Desk imports the public library, and of the rest of src only the nation's schema and display", () => {
  const desk = join(ROOT, "web/desk");
  const texts = readdirSync(desk, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => readFileSync(join(desk, path), "utf8"));
  // It also shares these two with the workbench, so what they import counts.
  const shared = new Set(texts.join().match(/(?<=\.\.\/)workbench\/[^"]+/g));
  expect([...shared].sort()).toEqual(["workbench/draft/storage.ts", "workbench/hooks.ts"]);
  texts.push(...[...shared].map((path) => readFileSync(join(ROOT, "web", path), "utf8")));
  const imported = new Set(texts.join().match(/(?<=\.\.\/src\/)[^"]+/g));
  expect([...imported].sort()).toEqual(["index.ts", "models/nation/display.ts", "models/nation/schema.ts"]);
});

test("the host uses no maths or ordering that differs between JavaScript engines, and generates no JavaScript", () => {
  const unportable = /Math\.(exp|log\w*|pow|sin|cos|random)\(|\.localeCompare\(|\beval\(|new Function\(/;
  expect(files.filter(({ text }) => unportable.test(text)).map(({ path }) => path)).toEqual([]);
});
