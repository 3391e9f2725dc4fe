// The library's types: tsc's declarations, less all that its exports do not reach.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runTool } from "./tool.mjs";

const EMITTED = "build/types/src";
const SHIPPED = "dist/types";
const ENTRY = "index.d.ts";

/** The names that a piece of syntax refers to, which those of its own members are not. */
function references(node) {
  if (typeof node !== "object" || node === null) return [];
  if (node.type === "Identifier") return [node.name, ...references(node.typeAnnotation)];
  return Object.entries(node).flatMap(([key, child]) => (key === "key" && !node.computed ? [] : references(child)));
}

/** A file's statements, each with the names that it gives and those that it needs, as [file, name]. */
function statementsOf(file, parseSync) {
  const text = readFileSync(join(EMITTED, file), "utf8");
  const target = (source) => (source.startsWith(".") ? join(dirname(file), source.replace(/\.ts$/, ".d.ts")) : source);
  return parseSync(file, text).program.body.flatMap((node, index, body) => {
    const source = node.source?.value;
    if (node.specifiers && !node.declaration) {
      return node.specifiers.map(({ imported, exported, local, exportKind }) => {
        const [theirs, ours] = [(imported ?? local).name, (exported ?? local).name];
        const isValue = exported && exportKind !== "type" && node.exportKind !== "type";
        const opening = isValue ? "export" : `${exported ? "export" : "import"} type`;
        const names = theirs === ours ? ours : `${theirs} as ${ours}`;
        const text = `\n${opening} { ${names} }${source ? ` from "${source}"` : ""};`;
        return { gives: [ours], needs: [[source ? target(source) : file, theirs]], text };
      });
    }
    // With the comment above it.
    const own = text.slice(body[index - 1]?.end ?? 0, node.end).replace(/^\n?/, "\n");
    if (source) return { gives: [], needs: [[target(source), "*"]], text: own };
    const declaration = node.declaration ?? node;
    const inline = [...own.matchAll(/import\("(.+?)"\)\.(\w+)/g)].map(([, from, name]) => [target(from), name]);
    const needs = [...references(declaration).map((name) => [file, name]), ...inline];
    return { gives: (declaration.declarations ?? [declaration]).map(({ id }) => id?.name), needs, text: own };
  });
}

export async function buildTypes() {
  for (const folder of [EMITTED, SHIPPED]) rmSync(folder, { recursive: true, force: true });
  await runTool("typescript/bin/tsc", "-p", "tsconfig.types.json");
  const { parseSync } = await import("vite");

  const [files, reached] = [new Map(), new Set()];
  function reach(file, name, trail) {
    // Dependencies are bundled, so a user does not have their types.
    if (!file.endsWith(".d.ts")) throw new Error(`A public type needs the package ${file}: ${trail.join(" > ")}`);
    if (!files.has(file)) files.set(file, statementsOf(file, parseSync));
    for (const statement of files.get(file)) {
      if (reached.has(statement) || (name !== "*" && !statement.gives.includes(name))) continue;
      reached.add(statement);
      for (const need of statement.needs) reach(...need, [...new Set([...trail, name])]);
    }
  }
  reach(ENTRY, "*", []);

  for (const [file, statements] of files) {
    const kept = statements.filter((statement) => reached.has(statement)).map(({ text }) => text);
    mkdirSync(dirname(join(SHIPPED, file)), { recursive: true });
    writeFileSync(join(SHIPPED, file), `${kept.join("").trim()}\n`);
  }
}
