// A Redis server of the suite's own, and workers for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { serve } from "../../src/node/queue/serve.ts";
import { findProgram } from "../browser/programs.ts";
import { start } from "../support/cli.ts";
import { host } from "../support/lab.ts";
import { needs } from "../support/needs.ts";

export const PASSWORD = "open-sesame";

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

/** Starts a server for the enclosing suite. Returns a function that gives a test an empty database on it. */
export function useRedis() {
  const program = findProgram(["redis-server", "valkey-server"]);
  let [server, port, databases] = [null, 0, 0];

  needs(program, "no redis-server was found; install it to test --queue");
  beforeAll(async () => {
    if (!program) return;
    port = await closedPort();
    const settings = { port, bind: "127.0.0.1", requirepass: PASSWORD, save: "", databases: 64 };
    const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]);
    server = spawn(program, flags, { cwd: tmpdir() });
    await untilSaid(server, "stdout", "Ready to accept connections");
  });
  afterAll(() => void server?.kill());

  return (onFinished = onTestFinished) => {
    const place = `127.0.0.1:${port}/${++databases}`;
    const url = `redis://:${PASSWORD}@${place}`;
    const redis = new Redis(url);
    onFinished(() => redis.disconnect());
    // A live worker keeps its place on the roster, and BullMQ's timer.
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
