import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { cli, folder } from "../support/cli.ts";
import { startUi } from "../support/ui.ts";

/** Unlike fetch, it sends the path and the Host header as they are given. */
async function ask(url, options) {
  const [response] = await once(request(url, options).end(), "response");
  return response;
}

async function statusOf(url, options) {
  const response = await ask(url, options);
  response.destroy();
  return response.statusCode;
}

async function* snapshots(url) {
  const response = await ask(url, { path: "/scenario" });
  try {
    for await (const line of createInterface(response)) {
      if (line.startsWith("data: ")) yield JSON.parse(line.slice("data: ".length));
    }
  } finally {
    response.destroy();
  }
}

test("ui serves the workbench and nothing else, and only under its own name", async () => {
  const cwd = folder({ "game.toml": 'extends = ["world/loot"]', "other.toml": "" });
  const { url, stop } = await startUi(["game.toml"], cwd);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(url)).text()).toContain("<title>Tickwright</title>");

  const { port } = new URL(url);
  expect(await statusOf(url, { headers: { host: `localhost:${port}` } })).toBe(200);
  for (const host of [`example.test:${port}`, `127.0.0.1.example.test:${port}`]) {
    for (const path of ["/", "/scenario"]) expect(await statusOf(url, { path, headers: { host } })).toBe(403);
  }
  for (const path of ["/other.toml", "/scenario/other.toml", "/../node/cli.js", "/assets/%2e%2e/%2e%2e/node/cli.js"]) {
    expect(await statusOf(url, { path })).toBe(404);
  }
  expect(await statusOf(url, { method: "PUT", path: "/scenario" })).toBe(405);

  const busy = await cli(["ui", "--port", port]);
  expect(busy).toMatchObject({ code: 2, stderr: expect.stringContaining(`cannot listen on port ${port}`) });
  expect((await stop()).code).toBe(130);
});

test("it sends the files that a scenario extends, even one that appears later, and stops when it no longer does", async () => {
  const game = 'extends = ["../base.toml"]';
  const cwd = folder({ "a/game.toml": game, "a/other.toml": "" });
  const feed = snapshots((await startUi(["a/game.toml"], cwd)).url);
  const next = async () => (await feed.next()).value;
  expect(await next()).toEqual({ id: expect.stringMatching(/^\w+$/), main: "game.toml", files: { "game.toml": game } });

  writeFileSync(join(cwd, "base.toml"), "format = 1");
  await expect.poll(async () => (await next()).files).toEqual({ "game.toml": game, "../base.toml": "format = 1" });
  writeFileSync(join(cwd, "a/game.toml"), "not TOML");
  await expect.poll(async () => (await next()).files).toEqual({ "game.toml": "not TOML" });
  await feed.return();
});

test.for([
  [["nowhere.toml"], "cannot read nowhere.toml: no such file"],
  [["world/lot"], 'did you mean "world/loot"?'],
  [["--port", "70000"], "from 0 to 65,535"],
])("ui %s is refused", async ([args, message]) => {
  expect(await cli(["ui", ...args])).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});
