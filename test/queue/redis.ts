// A Redis server of the suite's own, and workers for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { Redis } from "ioredis";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { serve } from "../../src/node/queue/serve.ts";
import { findProgram } from "../browser/programs.ts";
import { start } from "../support/cli.ts";
import { host } from "../support/lab.ts";
import { needs } from "../support/needs.ts";

export const PASSWORD = "open-sesame";
const PROGRAM = findProgram(["redis-server", "valkey-server"]);

/** A loopback port that was ours a moment ago, and is now closed. */
export async function closedPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function untilSaid(child, stream, text) {
  return new Promise((resolve, reject) => {
    let said = "";
    child[stream].on("data", (more) => {
      said += more;
      if (said.includes(text)) resolve();
    });
    child.on("close", () => reject(new Error(`it stopped, having said: ${said}`)));
  });
}

/** Starts a server with these settings, and gives its port once it is ready. */
export async function startRedis(more, onFinished = onTestFinished) {
  const port = await closedPort();
  const settings = { port, bind: "127.0.0.1", save: "", ...more };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  const server = spawn(PROGRAM, flags, { cwd: tmpdir() });
  onFinished(() => void server.kill());
  await untilSaid(server, "stdout", "Ready to accept connections");
  return port;
}

/** The same server, through a loopback proxy whose connections share this many bits a second each way. */
export async function throttled(url, bitsPerSecond, onFinished = onTestFinished) {
  const address = new URL(url);
  const target = Number(address.port);
  const [up, down] = [0, 0].map(
    (freeAt) =>
      async function* (source) {
        for await (const bytes of source) {
          freeAt = Math.max(freeAt, performance.now()) + (8000 * bytes.length) / bitsPerSecond;
          await setTimeout(freeAt - performance.now());
          yield bytes;
        }
      },
  );
  const proxy = createServer((near) => {
    pipeline(near, up, connect(target, "127.0.0.1"), down, near).catch(() => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onFinished(() => void proxy.close());
  address.port = proxy.address().port;
  return address.href;
}

/** Starts a server for the enclosing suite. Returns a function that gives a test an empty database on it. */
export function useRedis() {
  let [stop, port, databases] = [null, 0, 0];

  needs(PROGRAM, "no redis-server was found; install it to test --queue");
  beforeAll(async () => {
    if (PROGRAM) port = await startRedis({ requirepass: PASSWORD, databases: 64 }, (kill) => (stop = kill));
  });
  afterAll(() => stop?.());

  return (onFinished = onTestFinished) => {
    const place = `127.0.0.1:${port}/${++databases}`;
    const url = `redis://:${PASSWORD}@${place}`;
    const redis = new Redis(url);
    onFinished(() => redis.disconnect());
    // A live worker keeps its place among the members, and BullMQ's timer.
    const leftovers = async () => (await redis.keys("*")).filter((key) => !/:(members|stalled-check)$/.test(key));
    return { url, name: `redis://${place}`, redis, leftovers };
  };
}

/** A worker in this process. Returns what it logs. */
export async function serveHere(url, onFinished = onTestFinished) {
  const lines = [];
  onFinished(await serve(url, { pool: host.pool, threads: 1, log: (line) => lines.push(line) }));
  return lines;
}

/** `tickwright worker`, once it is serving. */
export async function startWorker(url, onFinished = onTestFinished) {
  const worker = start(["worker", "--queue", url, "--jobs", "1"]);
  onFinished(() => void worker.child.kill("SIGKILL"));
  await untilSaid(worker.child, "stderr", "Serving");
  return worker;
}
