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

const GROUPS = [
  // A scenario reads its files one after another, so a deck's come in one request.
  { name: "deck", test: /scenarios[\\/]\w+[\\/]cards[\\/]/ },
  // The first view needs all of these, and they compress better together than as a file each.
  {
    name: "view",
    test: /workbench[\\/](draft[\\/](address|question|draft|shelf|storage)|state[\\/](view|notices))\.ts/,
    includeDependenciesRecursively: false,
  },
];

export default {
  root: "web",
  base: "./",
  appType: "mpa",
  plugins: [workbenchAtRoot, offlinePlugin],
  resolve: { alias: { "../generated/core.ts": resolve("web/workbench/core.ts") } },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The benchmark holds the first view to its budget, which is the limit that matters.
    chunkSizeWarningLimit: 1500,
    rolldownOptions: {
      input: { workbench: resolve("web/workbench/index.html"), desk: resolve("web/desk/index.html") },
      output: { codeSplitting: { groups: GROUPS } },
    },
  },
};
