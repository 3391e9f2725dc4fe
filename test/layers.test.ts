import { readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join, relative, sep } from "node:path";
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

/** Paths are from `root`. Imports of types count, and so do those that are loaded late. */
function filesIn(root) {
  return readdirSync(root, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => {
      const text = readFileSync(join(root, path), "utf8");
      const imports = [...text.matchAll(/(?:from |import\(|^import )"([^"?]+)/gm)].map(([, name]) =>
        name.startsWith(".") ? relative(root, join(root, dirname(path), extname(name) ? name : `${name}.ts`)) : name,
      );
      return { path, text, imports };
    });
}

const files = filesIn(SOURCE).filter(({ path }) => path.includes(sep));

const folderOf = (path, depth = 1) => path.split(sep).slice(0, depth).join("/");
const offenders = (isWrong, among = files) =>
  among.flatMap(({ path, imports }) =>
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

test("the core's imports point one way, and only its registry imports a model", () => {
  const [below, above] = [
    ["maths.ts", "random", "run", "rules"],
    ["driver", "index.ts"],
  ];
  const layers = [...below, "a model", ...above];
  const isModel = (path) => !layers.includes(folderOf(path));
  const rank = (path) => layers.indexOf(isModel(path) ? "a model" : folderOf(path));
  const isRegistry = (path, name) => path === join("driver", "models.ts") && name.endsWith(`${sep}hooks.ts`);
  const core = filesIn(join(ROOT, "assembly"));
  expect(core.length).toBeGreaterThan(50);
  expect(offenders((path, name) => rank(name) > rank(path), core)).toEqual([]);
  expect(
    offenders((path, name) => isModel(name) && folderOf(name) !== folderOf(path) && !isRegistry(path, name), core),
  ).toEqual([]);
});

/** Each set of entries of one folder that import each other in a circle, unless all of them are files. */
function circlesAmong(among) {
  const paths = new Set(among.map(({ path }) => path));
  const edges = new Map();
  for (const { path, imports } of among) {
    for (const name of imports.filter((name) => name !== path && paths.has(name))) {
      const depth = 1 + path.split(sep).findIndex((part, index) => part !== name.split(sep)[index]);
      const from = folderOf(path, depth);
      edges.set(from, (edges.get(from) ?? new Set()).add(folderOf(name, depth)));
    }
  }
  const reachedFrom = (entry) => {
    const reached = new Set(edges.get(entry));
    for (const one of reached) for (const next of edges.get(one) ?? []) reached.add(next);
    return reached;
  };
  const circles = [...edges.keys()]
    .map((entry) => [...reachedFrom(entry)].filter((other) => reachedFrom(other).has(entry)).sort())
    .filter((circle) => circle.some((entry) => !entry.match(/\.tsx?$/)));
  return [...new Set(circles.map((circle) => circle.join(" ")))];
}

test("a circle is found between folders at any depth, and through a file beside them", () => {
  const tree = (...pairs) => pairs.map(([path, name]) => ({ path: join(path), imports: [join(name)] }));
  expect(circlesAmong(tree(["x/a/1.ts", "x/b/1.ts"], ["x/b/1.ts", "x/a/1.ts"]))).toEqual(["x/a x/b"]);
  expect(circlesAmong(tree(["a/1.ts", "b.ts"], ["b.ts", "a/2.ts"], ["a/2.ts", "zod"]))).toEqual(["a b.ts"]);
  expect(circlesAmong(tree(["a/1.ts", "a/2.ts"], ["a/2.ts", "a/1.ts"]))).toEqual([]);
});

test.each(["assembly", "src", "web"])("no folders of %s import each other in a circle", (root) => {
  expect(circlesAmong(filesIn(join(ROOT, root)))).toEqual([]);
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
