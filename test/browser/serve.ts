import { preview } from "vite";

/** Serves a folder as a static host would: from a sub-path, with no fallback page. */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    logLevel: "warn",
    appType: "mpa",
    base: "/some/where/",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
