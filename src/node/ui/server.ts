// Serves the built workbench, and one scenario's files, to this machine. No request's path ever reaches the disk.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../scenario/problem.ts";
import { FEED_META } from "../../scenario/snapshot.ts";
import { causeOf } from "../files.ts";
import type { Feed } from "./follow.ts";

const HOST = "127.0.0.1";
const FEED_PATH = "/scenario";

/** Another site can point its own name at 127.0.0.1, but cannot make a browser send one of these. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
  ".svg": "image/svg+xml",
};

const HEADERS = {
  "Cache-Control": "no-cache",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Content-Security-Policy": "frame-ancestors 'none'",
};

type Site = Map<string, { type: string; body: Buffer | string }>;

/** The bundles of the command line lie in dist/node, and the site in dist/web. */
function readSite(hasFeed: boolean): Site {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ "../web", import.meta.url));
  const site: Site = new Map();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const type = TYPES[extname(name)];
    if (type) site.set(`/${name.replaceAll(sep, "/")}`, { type, body: readFileSync(join(folder, name)) });
  }
  const meta = hasFeed ? `<meta name="${FEED_META}" content=".${FEED_PATH}" />` : "";
  const page = { type: TYPES[".html"], body: `${site.get("/index.html")?.body}`.replace("</head>", `${meta}</head>`) };
  const desk = { type: TYPES[".html"], body: `${site.get("/desk/index.html")?.body}` };
  return site.set("/desk/", desk).set("/", page).set("/index.html", page);
}

function streamSnapshots(feed: Feed, response: ServerResponse): void {
  const send = (): void => void response.write(`retry: 1000\ndata: ${JSON.stringify(feed.latest)}\n\n`);
  response.writeHead(200, { ...HEADERS, "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
  feed.on("change", send);
  response.on("close", () => feed.off("change", send));
  send();
}

function answer(site: Site, feed: Feed | undefined, request: IncomingMessage, response: ServerResponse): void {
  const reply = (status: number, body: Buffer | string, type = "text/plain; charset=utf-8"): void =>
    void response.writeHead(status, { ...HEADERS, "Content-Type": type, Allow: "GET, HEAD" }).end(body);
  const [path] = (request.url ?? "").split("?");
  const file = site.get(path);

  if (!OWN_HOST.test(request.headers.host ?? "")) reply(403, `The workbench answers only to ${HOST} and localhost.\n`);
  else if (request.method !== "GET" && request.method !== "HEAD") reply(405, "Nothing here can be changed.\n");
  else if (feed && path === FEED_PATH && request.method === "GET") streamSnapshots(feed, response);
  else if (file) reply(200, file.body, file.type);
  else if (site.has(`${path}/`)) response.writeHead(308, { ...HEADERS, Location: `${path}/` }).end();
  else reply(404, "There is no such page.\n");
}

/** Resolves to the address, once it is listening. */
export async function serve(port: number, feed: Feed | undefined): Promise<string> {
  const site = readSite(feed !== undefined);
  const server = createServer((request, response) => answer(site, feed, request, response));
  await once(server.listen(port, HOST), "listening").catch((error) => {
    throw new InputError({ message: `cannot listen on port ${port}: ${causeOf(error)}; --port 0 picks a free one` });
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
