// The quick walk of a schema, against zod's own.
import fc from "fast-check";
import { expect, test } from "vitest";
import { modelOf } from "../../src/engine/load.ts";
import { sources } from "../../src/node/files.ts";
import { OFFERED } from "../../src/presets.ts";
import { acceptorOf, REFUSED } from "../../src/scenario/accept.ts";
import { leaves, prefixes } from "../../src/scenario/data.ts";
import { readSource } from "../../src/scenario/extends.ts";
import { merge } from "../../src/scenario/merge.ts";

async function merged(name) {
  const layers = await readSource(name, sources);
  const { base, schema } = await modelOf(layers);
  return { data: merge([{ name: "", text: "", data: base }, ...layers]), schema };
}

/** As JSON, so that the order of keys counts. */
function expectAsZod(data, schema) {
  const accepted = acceptorOf(schema)(data);
  expect(accepted === REFUSED ? undefined : JSON.stringify(accepted)).toBe(JSON.stringify(schema.safeParse(data).data));
  return accepted !== REFUSED;
}

function withValueAt(data, [key, ...deeper], value) {
  const { [key]: old, ...others } = data;
  const inner = deeper.length > 0 ? withValueAt(old, deeper, value) : value(old);
  return inner === undefined ? others : { ...data, [key]: inner };
}

test.each(["journey/classic-balanced", "conflict/frontier", "nation/republic"])("%s is accepted", async (name) => {
  const { data, schema } = await merged(name);
  expect(expectAsZod(data, schema)).toBe(true);
});

test("with any value replaced, dropped or added to, it agrees with zod", async () => {
  const odd = [undefined, null, NaN, Infinity, -1, 0, 0.5, 2, 1e30, "", "x", true, [], ["x"], [1, 2], [[1, 2]], {}];
  const changes = [
    ...[...odd, { en: "x" }, { "not an id": 1 }, { value: 1 }].map((value) => () => value),
    (old) => ({ ...old, stray: 1 }),
  ];
  const verdicts = new Set();
  for (const name of OFFERED.filter((one) => /^world\/[^/]+$|(?<!nation)\/starter$/.test(one))) {
    const { data, schema } = await merged(name);
    const paths = leaves(data).flatMap(([path]) => prefixes(path));
    fc.assert(
      fc.property(fc.constantFrom(...paths), fc.constantFrom(...changes), (path, change) => {
        verdicts.add(expectAsZod(withValueAt(data, path, change), schema));
      }),
      { seed: 1, numRuns: 80 },
    );
  }
  expect(verdicts.size).toBe(2);
});
