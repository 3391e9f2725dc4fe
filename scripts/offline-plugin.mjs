// A Vite plugin that emits the site's service worker, with the list of the build's files.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export const offlinePlugin = {
  name: "tickwright-offline",
  enforce: "post",
  generateBundle(_options, bundle) {
    const files = Object.keys(bundle)
      .filter((name) => name.startsWith("assets/"))
      .sort();
    const pages = Object.keys(bundle)
      .filter((name) => name.endsWith(".html"))
      .sort();
    const build = createHash("sha256")
      .update(`${files}`)
      .update(`${pages.map((name) => bundle[name].source)}`)
      .digest("hex");
    const source = [
      `const BUILD = "${build.slice(0, 16)}";`,
      `const FILES = ${JSON.stringify(files)};`,
      readFileSync("web/workbench/service-worker.js", "utf8"),
    ].join("\n");
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};
