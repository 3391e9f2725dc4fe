// Servers and links as other people have set them up.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { describe, expect, test } from "vitest";
import { createJob } from "../../src/engine/job.ts";
import { executorInThisThread } from "../../src/engine/pool.ts";
import { Client } from "../../src/node/queue/client.ts";
import * as store from "../../src/node/queue/store.ts";
import { cli, folder, ROOT } from "../support/cli.ts";
import { loaded, world } from "../support/lab.ts";
import { closedPort, PASSWORD, serveHere, startRedis, throttled, useRedis } from "./redis.ts";

const LINK_BITS = 10_000_000;
const COIN = { run: { max_ticks: 1 }, vars: { x: "uniform(0, 1)" } };
/** Takes the link longer to carry than any heartbeat may be late. */
const BALLAST_BYTES = 7_500_000;

/** Asks the queue for all of these chunks at once, and expects what this thread plays. */
async function expectPlayed({ expect, onTestFinished }, url, job, { chunks, runs }) {
  const client = await Client.open(url);
  onTestFinished(() => client.close());
  const sums = (executor) =>
    Promise.all(
      Array.from({ length: chunks }, async (_, index) =>
        (await executor.play(index * runs, runs)).columns.reduce((sum, value) => sum + value),
      ),
    );
  expect(await sums(client.executor(job))).toEqual(await sums(await executorInThisThread(job)));
}

/** For a test that counts or pauses all of a server's commands. */
async function ownServer(onFinished) {
  const url = `redis://127.0.0.1:${await startRedis({}, onFinished)}`;
  const redis = new Redis(url);
  onFinished(() => redis.disconnect());
  return { url, redis };
}

const jobOf = async (body) => createJob((await loaded(world(body))).compiled, "1");

describe("a queue", () => {
  const useDatabase = useRedis();

  // These mostly wait for their links, so they wait together.
  test.concurrent("whose replies pile up behind a slow link plays each chunk once", async (context) => {
    const { url, redis } = await ownServer(context.onTestFinished);
    await serveHere(url, context.onTestFinished);
    const job = await jobOf(COIN);
    const runs = 64 * Math.ceil(BALLAST_BYTES / 8 / job.width / 64 / 8);
    await expectPlayed(context, await throttled(url, LINK_BITS, context.onTestFinished), job, { chunks: 8, runs });
    // Only a worker's reply pushes onto the right of a list.
    context.expect(await redis.info("commandstats")).toContain("cmdstat_rpush:calls=8,");
  });

  test.concurrent.for(["client", "worker"])("takes a large scenario over the %s's slow link", async (end, context) => {
    const { url } = useDatabase(context.onTestFinished);
    const slow = await throttled(url, LINK_BITS, context.onTestFinished);
    await serveHere(end === "worker" ? slow : url, context.onTestFinished);
    const name = Object.fromEntries(
      Array.from({ length: 75 }, (_, at) => [`en-${at}`, "x".repeat(BALLAST_BYTES / 75)]),
    );
    await expectPlayed(context, end === "client" ? slow : url, await jobOf({ ...COIN, name }), { chunks: 1, runs: 64 });
  });

  test.concurrent("is sent again what it has lost", async (context) => {
    const { url, redis } = useDatabase(context.onTestFinished);
    const played = expectPlayed(context, url, await jobOf(COIN), { chunks: 2, runs: 64 });
    await context.expect.poll(() => redis.llen(`${store.PREFIX}:${store.QUEUE}:wait`)).toBe(2);
    await redis.flushdb();
    await serveHere(url, context.onTestFinished);
    await played;
  });

  test.concurrent("that falls silent is given up", async ({ expect, onTestFinished }) => {
    const { url, redis } = await ownServer(onTestFinished);
    const client = await Client.open(url);
    onTestFinished(() => client.close());
    await redis.client("PAUSE", 60_000);
    await expect(client.workersReady).rejects.toThrow("no answer in 5 seconds");
  });

  test.concurrent("serves a user with the manual's ACL, and names what a narrower one lacks", async (context) => {
    const { url, redis } = useDatabase(context.onTestFinished);
    const [, rules] = /ACL SETUSER tickwright ([^`]+)/.exec(readFileSync(join(ROOT, "docs/cluster.md"), "utf8"));
    const allowed = rules.replace("PASSWORD", PASSWORD).trim().split(/\s+/);
    await redis.acl("SETUSER", "listed", ...allowed);
    await redis.acl("SETUSER", "narrow", ...allowed, "-eval");
    const as = (user) => url.replace("//:", `//${user}:`);

    const lines = await serveHere(as("listed"), context.onTestFinished);
    await expectPlayed(context, as("listed"), await jobOf(COIN), { chunks: 3, runs: 64 });
    context.expect(lines).toEqual([expect.stringMatching(/^Serving/)]);
    await context.expect(serveHere(as("narrow"))).rejects.toThrow(/ACL is too narrow .*'eval'/);
  });

  test("that is a cluster is refused at once by both ends, whichever database is named", async () => {
    const settings = { "cluster-enabled": "yes", "cluster-port": await closedPort(), dir: folder() };
    const url = `redis://127.0.0.1:${await startRedis(settings)}`;
    const message = "Redis Cluster is not supported";
    await expect(Client.open(url)).rejects.toThrow(message);
    await expect(serveHere(`${url}/1`)).rejects.toThrow(message);
    expect(await cli(["worker", "--queue", url])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});
