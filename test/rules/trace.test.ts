import { expect, test } from "vitest";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import * as layout from "../../src/generated/layout.ts";
import { columns, lab, loaded, replay, world } from "../support/lab.ts";

const TOWN = world({
  run: { max_ticks: 60 },
  params: { price: 2 },
  vars: { gold: { start: 50, max: 120 } },
  rules: { start: ["gold += 1"], tick: ["gold += price * total(shop, sold)"] },
  kinds: { shop: { vars: { sold: 0 }, tick: ["sold = dice(1, 3) - 1"] } },
  entities: { stall: { kind: "shop", count: 2 } },
  incidents: {
    fire: {
      scope: "shop",
      chance: 0.1,
      duration: 3,
      text: "{scope} burns.",
      on_start: ["gold -= 20", "start scare"],
      on_tick: ["sold = 0"],
    },
    scare: { duration: 2, while_active: ["price *= 0.5"], on_resolve: ["gold -= 4 over 2"] },
  },
  decks: { news: { every: 7 } },
  cards: {
    tax: {
      deck: "news",
      title: { en: "A tax", fr: "Un impôt" },
      options: { pay: { effects: ["gold -= 9"] }, lobby: { effects: ["price += 1 for 3"] } },
    },
  },
  decisions: { tithe: { when: "tick == 30", answer: ["gold *= 0.9"] } },
});

test("the changes account for every value of every frame", async () => {
  for (let run = 0; run < 10; run++) {
    const { frames, events } = await replay(TOWN, { run });
    const values = { gold: 50, price: 2, "entities.stall_0.sold": 0, "entities.stall_1.sold": 0 };
    for (const { tick, ...frame } of [{ tick: -1 }, ...frames]) {
      for (const { name, from, to } of events.filter((event) => event.type === "change" && event.tick === tick)) {
        expect(from).toBe(values[name]);
        values[name] = to;
      }
      expect(values).toMatchObject(frame);
    }
  }
});

test("each change names the statement behind it, and what that belongs to", async () => {
  const { events } = await replay(TOWN, { run: 1 });
  const causes = events.filter(({ type }) => type === "change").map(({ cause }) => cause);
  for (const cause of [
    { type: "rule", id: "rules.start", key: "rules.start.0", statement: "gold += 1" },
    {
      type: "rule",
      id: "kinds.shop.tick",
      entity: "stall_1",
      key: "kinds.shop.tick.0",
      statement: "sold = dice(1, 3) - 1",
    },
    { type: "incident", id: "fire", entity: "stall_0", key: "incidents.fire.on_start.0", statement: "gold -= 20" },
    {
      type: "incident",
      id: "scare",
      key: "incidents.scare.while_active.0",
      statement: "price *= 0.5",
      timing: "expiry",
    },
    {
      type: "incident",
      id: "scare",
      key: "incidents.scare.on_resolve.0",
      statement: "gold -= 4 over 2",
      timing: "share",
    },
    {
      type: "card",
      id: "tax",
      key: "cards.tax.options.lobby.effects.0",
      statement: "price += 1 for 3",
      timing: "expiry",
    },
    { type: "decision", id: "tithe", key: "decisions.tithe.answer.0", statement: "gold *= 0.9" },
  ]) {
    expect(causes).toContainEqual(cause);
  }
});

test("an incident says where it happened, and what started it if not its own roll", async () => {
  const [fire, scare] = (await replay(TOWN)).events.filter(({ type }) => type === "incident.raised");
  expect(fire).toMatchObject({ id: "fire", cause: null, text: `${fire.scope} burns.` });
  expect(scare).toMatchObject({
    id: "scare",
    scope: "world",
    cause: { type: "incident", id: "fire", entity: fire.scope, statement: "start scare" },
  });
});

test("why keeps the changes of one value", async () => {
  const changed = async (why) => new Set((await replay(TOWN, { why })).events.flatMap(({ name }) => name ?? []));
  expect(await changed("price")).toEqual(new Set(["price"]));
  expect(await changed("stall_1.sold")).toEqual(new Set(["entities.stall_1.sold"]));
  expect((await changed("sold")).size).toBe(2);
  await expect(changed("glod")).rejects.toThrow('did you mean "gold"?');
});

test("where finds the first run that meets a condition", async () => {
  const { gold } = await columns(TOWN);
  expect((await replay(TOWN, { where: "gold < 70 and run > 64" })).run).toBe(
    gold.findIndex((value, run) => value < 70 && run > 64),
  );
  await expect(replay(TOWN, { where: "gold > 999" })).rejects.toThrow("none of the 1,000 runs");
});

test.each(["fr", "fr-CA"])("narration follows the language asked for: %s", async (language) => {
  const { events } = await lab.replay(await lab.loadScenario(TOWN, { language }));
  expect(events.find(({ type }) => type === "card").text).toMatch(/^Un impôt\./);
});

async function started() {
  const { compiled } = await loaded(TOWN);
  const instance = await Instance.create(await createJob(compiled, "1"));
  const { core, view } = instance;
  core.startTraced(3);
  const finish = (answer) => {
    while (instance.runField("ending") === layout.NO_ENDING) {
      core.tickTraced();
      if (instance.runField("waiting")) core.answerTraced(answer());
    }
    return compiled.gauges.map((gauge) => gauge.read(view));
  };
  return { instance, core, view, finish };
}

test("a tick can stop at a card and resume with its answer", async () => {
  const { frames, events } = await replay(TOWN, { run: 3 });
  const answers = events.filter(({ type }) => type === "card").map(({ option }) => ["lobby", "pay"].indexOf(option));
  const { view, finish } = await started();
  view.setUint8(layout.STATE_ADDRESS + layout.Run.fields.played.offset, 1);
  expect(finish(() => answers.shift())).toEqual(Object.values(frames.at(-1)).slice(1));
  expect(answers).toEqual([]);
});

test("copying the state block forks a run, and another branch has another future", async () => {
  const { instance, core, view, finish } = await started();
  for (let tick = 0; tick < 50; tick++) core.tickTraced();
  const pool = view.getInt32(layout.PROGRAM_ADDRESS + layout.Program.fields.effects.offset, true);
  const memory = new Uint8Array(view.buffer);
  const block = memory.slice(
    layout.STATE_ADDRESS,
    pool + layout.LIST_HEADER + instance.runField("usedEffects") * layout.Effect.size,
  );
  const continueOn = (branch) => {
    memory.set(block, layout.STATE_ADDRESS);
    core.takeBranch(branch);
    return finish();
  };
  const real = finish();
  expect([1, 2, 3].map(continueOn)).not.toEqual([real, real, real]);
  expect(continueOn(0)).toEqual(real);
});
