import { cpSync } from "node:fs";
import { join } from "node:path";
import { Queue } from "bullmq";
import { describe, expect, onTestFinished, test } from "vitest";
import { createJob } from "../../src/engine/job.ts";
import { createLab } from "../../src/lab.ts";
import { sources } from "../../src/node/files.ts";
import { Client } from "../../src/node/queue/client.ts";
import * as store from "../../src/node/queue/store.ts";
import { decodeReply } from "../../src/node/queue/wire.ts";
import { ENGINE_VERSION } from "../../src/version.ts";
import { cli, cliJson, folder, ROOT, start, startNode } from "../support/cli.ts";
import { host, lab, loaded } from "../support/lab.ts";
import { closedPort, PASSWORD, serveHere, startWorker, useRedis } from "./redis.ts";

const WALK = `
format = 1
model = "world"
run = { runs = 256, max_ticks = 20 }
params = { step = 1, drift = 0 }
vars = { x = 0 }
rules = { tick = ["x += normal(drift, step)"] }
uncertain = { "params.step" = "uniform(1, 2)" }
decks.mail = { every = 5, answer = "random" }
cards.push = { deck = "mail", options.yes.effects = ["x += 0.1"], options.no = {} }
endings.far = { when = "x > 6" }
gates.far = { value = "rate(ended(far))", min = 0.5, max = 0.7 }
tune = { "params.drift" = [0, 1] }
`;
const ENDLESS = ["run", "world/starter", "--runs", "1e9"];

async function openClient(url, onFinished = onTestFinished) {
  const client = await Client.open(url);
  onFinished(() => client.close());
  return client;
}

describe("a queue", () => {
  const useDatabase = useRedis();

  test("plays every model's batches as this machine does, and is left empty", async () => {
    const { url, leftovers } = useDatabase();
    await serveHere(url);
    const cluster = await openClient(url);
    const remote = createLab({ ...host, cluster }, sources);
    for (const preset of ["journey/starter", "conflict/starter", "nation/overlays/calm", "world/loot"]) {
      const [source, overlays] = preset.includes("overlays") ? ["nation/country", [preset]] : [preset, []];
      const play = async (on) => on.run(await on.loadScenario(source, { with: overlays }), { runs: 130 });
      expect(await play(remote)).toEqual(await play(lab));
    }
    await cluster.close();
    await expect.poll(leftovers).toEqual([]);
  });

  test("sends a sheet's values to a worker that has no files, and sweeps its cells there", async () => {
    const { url } = useDatabase();
    await serveHere(url);
    const remote = createLab({ ...host, cluster: await openClient(url) }, sources);
    const text = `${WALK}tables.t.from = "./t.csv"\nkinds.unit = { from = "./units.csv", params.cost = 0 }
metrics.bill = "total(unit, cost) + lookup(t, 1)"`;
    const readFile = async (path) => (path === "t.csv" ? "Key,Value\n1,5" : "Name,Cost\nOrc,30\nElf,400");
    const scenario = await remote.loadScenario({ text }, { readFile });
    const vary = ["entities.orc.params.cost=10:20:2", "tables.t.rows.0.1=1:2:2"];
    const { points } = await remote.sweep(scenario, { vary, metrics: ["bill"], runs: 64 });
    expect(points.map(({ metrics }) => metrics.bill.mean)).toEqual([411, 412, 421, 422]);
  });

  test("serves every command that plays batches, with the same output", async () => {
    const { url, redis } = useDatabase();
    const cwd = folder({ "walk.toml": WALK });
    await startWorker(url);
    const commands = [
      "run walk.toml --precision 0.08 --csv /dev/stdout",
      "check walk.toml",
      "replay walk.toml --where ticks<4 --odds --change x=3 --at 1 --forks 64",
      "compare walk.toml --change params.drift=0.2",
      "sweep walk.toml --vary params.drift=0:1:3",
      "sensitivity walk.toml --metric x --method sobol",
      "tune walk.toml",
      "deck walk.toml --metric x",
    ];
    // Only a worker's reply pushes onto the right of a list.
    const replies = async () => Number(/cmdstat_rpush:calls=(\d+)/.exec(await redis.info("commandstats"))?.[1] ?? 0);
    for (const command of commands) {
      const [args, before] = [[...command.split(" "), "--json"], await replies()];
      const [here, there] = await Promise.all([cli(args, cwd), cli([...args, "--queue", url], cwd)]);
      expect([command, there.code, there.stdout]).toEqual([command, here.code, here.stdout]);
      expect(there.stdout).toContain('"engine"');
      expect(await replies()).toBeGreaterThan(before);
    }
  });

  test("carries the merged scenario, and no path", async () => {
    const { url, redis } = useDatabase();
    const cwd = folder({ "base.toml": WALK, "top.toml": 'extends = ["./base.toml"]\nparams.drift = 0.25' });
    const { compiled } = await loaded(join(cwd, "top.toml"));
    const client = await openClient(url);
    client
      .executor(await createJob(compiled, "1"))
      .play(0, 64)
      .catch(() => {});
    await expect.poll(() => redis.keys(store.partsKey("*"))).toHaveLength(1);

    const parts = await redis.hvals((await redis.keys(store.partsKey("*")))[0]);
    const { scenario } = parts.map((text) => JSON.parse(text)).find((part) => part.scenario);
    expect(scenario.params).toEqual({ step: 1, drift: 0.25 });
    expect(parts.join()).not.toMatch(/extends|\.toml|tickwright-/);
  });

  test("has a job for another engine refused", async () => {
    const { url, redis } = useDatabase();
    await serveHere(url);
    await store.putParts(redis, "old", new Map([["recipe", "{}"]]));
    const order = { format: 1, engine: "0.0.1", client: "old", recipe: "recipe", firstRun: 0, runs: 64 };
    await new Queue(store.QUEUE, { connection: redis, prefix: store.PREFIX }).add("chunk", order);
    const [, reply] = await redis.blpopBuffer(store.repliesKey("old"), 20);
    expect(decodeReply(reply).refusal).toContain(`refused a job: it is for engine 0.0.1, not ${ENGINE_VERSION}`);
  });

  test("lets a job expire whose client died before giving it a lease", async () => {
    const { redis } = useDatabase();
    const queue = new Queue(store.QUEUE, { connection: redis, prefix: store.PREFIX });
    const { id } = await queue.add("chunk", {});
    await store.removeJobs(redis, []);
    expect(await redis.pttl(queue.toKey(id))).toBeGreaterThan(0);
  });

  test("refuses a job that its recipe does not make", async () => {
    const { url } = useDatabase();
    await serveHere(url);
    const job = await createJob((await loaded("world/starter")).compiled, "1");
    const executor = (await openClient(url)).executor({ ...job, recipe: { ...job.recipe, seed: "2" } });
    await expect(executor.play(0, 64)).rejects.toThrow("it compiles differently here");
  });

  test("with a wrong or a missing password says so, and never shows it", async () => {
    const { url, name } = useDatabase();
    const prefix = `cannot use the queue at ${name}: it`;
    await expect(Client.open(url.replace(PASSWORD, "guess"))).rejects.toHaveProperty(
      "message",
      `${prefix} refused the user or the password`,
    );
    const { stderr } = await cli(["worker", "--queue", name]);
    expect(stderr).toBe(`${prefix} needs a password, as in redis://:PASSWORD@HOST\n`);
    const malformed = await cli(["worker", "--queue", "6379"]);
    expect(malformed.stderr).toContain("expected redis://[[USER]:PASSWORD@]HOST[:PORT]");
  });

  // These mostly wait for someone's silence to be noticed, so they wait together.
  test.concurrent("gives the local digest when one of two workers is killed", async ({ expect, onTestFinished }) => {
    const { url, redis, leftovers } = useDatabase(onTestFinished);
    const workers = await Promise.all([startWorker(url, onTestFinished), startWorker(url, onTestFinished)]);
    const batch = ["run", "journey/classic-balanced", "--runs", "20000"];
    const queued = cliJson([...batch, "--queue", url]);
    // Each has one thread, so two active jobs are one each.
    const active = () => redis.llen(`${store.PREFIX}:${store.QUEUE}:active`);
    await expect.poll(active, { interval: 5 }).toBe(2);
    workers[0].child.kill("SIGKILL");

    expect((await queued).digest).toBe((await cliJson(batch)).digest);
    await expect.poll(leftovers).toEqual([]);
    workers[1].child.kill("SIGINT");
    expect(await workers[1].finished).toMatchObject({ code: 130, stderr: expect.not.stringContaining(PASSWORD) });
  });

  test.concurrent("keeps no job of a cancelled batch", async ({ expect, onTestFinished }) => {
    const { url, redis, leftovers } = useDatabase(onTestFinished);
    await startWorker(url, onTestFinished);
    const { child, finished } = start([...ENDLESS, "--queue", url]);
    onTestFinished(() => void child.kill("SIGKILL"));
    await expect.poll(() => redis.llen(`${store.PREFIX}:${store.QUEUE}:active`)).toBe(1);
    child.kill("SIGINT");
    expect((await finished).code).toBe(130);
    // Without their leases, no key's expiry can pass for its removal.
    await Promise.all((await leftovers()).map((key) => redis.persist(key)));
    await expect.poll(leftovers).toEqual([]);
  });

  test.concurrent("with no workers says how to start one", async ({ expect, onTestFinished }) => {
    const { url, name, redis } = useDatabase(onTestFinished);
    const stderr = `the queue at ${name} has no workers; start one with: tickwright worker --queue URL\n`;
    expect(await cli([...ENDLESS, "--queue", url])).toEqual({ code: 2, stdout: "", stderr });
    expect(await redis.keys("*")).toEqual([]);
  });

  test.concurrent("whose workers have another engine names both versions", async ({ expect, onTestFinished }) => {
    const { url, redis } = useDatabase(onTestFinished);
    await store.register(redis, { id: "old", engine: "0.0.1", threads: 4 }, store.LEASE_MILLISECONDS);
    await expect((await openClient(url, onTestFinished)).workersReady).rejects.toThrow(
      `workers with engine version 0.0.1 refuse this batch, which is for ${ENGINE_VERSION}`,
    );
  });
});

test("an unreachable queue is named, without its password", async () => {
  const place = `127.0.0.1:${await closedPort()}`;
  const flags = ["--queue", `redis://:${PASSWORD}@${place}`];
  const stderr = `cannot use the queue at redis://${place}: connection refused\n`;
  for (const ended of await Promise.all([cli([...ENDLESS, ...flags]), cli(["worker", ...flags])]))
    expect(ended).toEqual({ code: 2, stdout: "", stderr });
});

test("without its optional packages, --queue says what to install", async () => {
  const bare = folder({ "package.json": '{ "type": "module" }' });
  cpSync(join(ROOT, "dist/node"), join(bare, "dist/node"), { recursive: true });
  const url = `redis://127.0.0.1:${await closedPort()}`;
  const { code, stderr } = await startNode(["dist/node/cli.js", "worker", "--queue", url], bare).finished;
  expect([code, stderr]).toEqual([2, expect.stringMatching(/npm install bullmq@\d+ ioredis@\d+\n$/)]);
});

test("a URL in the wrong place is quoted without its password", async () => {
  const place = `127.0.0.1:${await closedPort()}`;
  const { code, stderr } = await cli(["list", `--queue=redis://:${PASSWORD}@${place}`]);
  expect([code, stderr]).toEqual([2, `error: unknown option '--queue=redis://${place}'\n`]);
});
