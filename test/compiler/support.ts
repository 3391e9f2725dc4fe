import { expect } from "vitest";
import { columns, refusal, world } from "../support/lab.ts";

/** Three heroes, whose hp is 5, 2 and 5, and one tick of this script. */
export function scripted(tick, { vars, run, ...rest } = {}) {
  return world({
    run: { max_ticks: 1, ...run },
    vars: { x: 0, y: 0, ...vars },
    kinds: { hero: { vars: { hp: 5 } } },
    entities: { ann: { kind: "hero" }, bob: { kind: "hero", vars: { hp: 2 } }, cy: { kind: "hero" } },
    rules: { tick },
    ...rest,
  });
}

/** Statements with `;` between them, as a script. */
export const lines = (text) => text.replaceAll("; ", "\n");

export const outcomes = (tick, rest, runs = 1) => columns(scripted(lines(tick), rest), { runs });

/** The start of a file with vars x and y, and a kind called hero. */
export const TOML = 'format = 1\nmodel = "world"\nvars = { x = 0, y = 0 }\nkinds.hero.vars.hp = 1\n';

export const expectScriptRefusedAt = (script, message) =>
  expectRefusedAt(`${TOML}rules.tick = '''\n${lines(script)}\n'''`, message);

/** The text has a ¦ where its one error must point. */
export async function expectRefusedAt(marked, message, name = "test.toml") {
  const before = marked.slice(0, marked.indexOf("¦")).split("\n");
  const problems = await refusal({ name, text: marked.replace("¦", "") });
  expect(problems).toEqual([expect.stringContaining(message)]);
  expect(problems[0].split(": ")[0]).toBe(`${name}:${before.length}:${before.at(-1).length + 1}`);
}
