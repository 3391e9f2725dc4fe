// Vite's settings for the site, built or served from source: the workbench at its root, and the Desk at desk/.
import { resolve } from "node:path";
import { offlinePlugin } from "./offline-plugin.mjs";

const SOURCE_ADDRESSES = { "/": "/workbench/", "/workbench/desk/": "/desk/" };

/** In the source, the workbench has a folder like the Desk's. */
const workbenchAtRoot = {
  name: "tickwright-pages",
  enforce: "post",
  generateBundle(_options, bundle) {
    const source = bundle["workbench/index.html"].source.replaceAll('"../assets/', '"./assets/');
    delete bundle["workbench/index.html"];
    this.emitFile({ type: "asset", fileName: "index.html", source });
  },
  configureServer({ middlewares }) {
    middlewares.use(({ url }, response, next) =>
      url in SOURCE_ADDRESSES ? response.writeHead(302, { Location: SOURCE_ADDRESSES[url] }).end() : next(),
    );
  },
};

/** Zod's types carry methods that no page calls and no bundler can drop: JSON Schema, and formats such as `.email()`. */
const leanZod = {
  name: "tickwright-lean-zod",
  apply: "build",
  transform: {
    filter: { id: /zod\/v4\/classic\/schemas\.js$/ },
    handler: (code) => ({
      code: code
        .replace(/^ *inst\._zod\.processJSONSchema = .*;$/gm, "")
        .replace(/^ +\w+\(params\) \{\n +return this\.check\(core\._\w+\(Zod\w+, params\)\);\n +\},$/gm, "")
        .replace(/create(Standard|To)JSONSchemaMethod\(this, [^)]*\)/g, "undefined"),
      map: null,
    }),
  },
};

/** Every module that this one leads to, by these kinds of import. */
function reachedFrom(entry, graph, kinds) {
  const reached = new Set([resolve(entry).replaceAll("\\", "/")]);
  for (const id of reached) {
    const info = graph.getModuleInfo(id);
    for (const next of kinds.flatMap((kind) => info?.[kind] ?? [])) reached.add(next);
  }
  return reached;
}

let firstView;
let desk;

/** The first view's modules compress better as two files than as twenty: those that the Desk shares, and the rest. */
function firstViewChunkOf(id, graph) {
  firstView ??= reachedFrom("web/workbench/main.tsx", graph, ["importedIds"]);
  desk ??= reachedFrom("web/desk/index.html", graph, ["importedIds", "dynamicallyImportedIds"]);
  // The entry starts the page, and a model's layout is only re-exported.
  if (!firstView.has(id) || /main\.tsx$|layout\/(conflict|journey|nation)\.ts$/.test(id)) return null;
  return desk.has(id) ? "engine" : "view";
}

const GROUPS = [
  // A scenario reads its files one after another, so a deck's come in one request.
  { name: "deck", test: /scenarios[\\/]\w+[\\/]cards[\\/]/ },
  { name: firstViewChunkOf, tags: ["$initial"], includeDependenciesRecursively: false },
];

export default {
  root: "web",
  base: "./",
  appType: "mpa",
  plugins: [workbenchAtRoot, leanZod, offlinePlugin],
  resolve: { alias: { "../generated/core.ts": resolve("web/workbench/core.ts") } },
  // Only a module can leave its own imports, such as the solver, for later.
  worker: { format: "es" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // A test holds the first view to its budget, which is the limit that matters.
    chunkSizeWarningLimit: 1500,
    rolldownOptions: {
      input: { workbench: resolve("web/workbench/index.html"), desk: resolve("web/desk/index.html") },
      output: { codeSplitting: { groups: GROUPS } },
    },
  },
};
