// Node takes the republic's cards ready parsed and checked. A browser reads their text, and both must agree.
import { expect, test } from "vitest";
import { load } from "../../src/engine/load.ts";
import { sources } from "../../src/node/files.ts";
import { loaded, refusal } from "../support/lab.ts";

test("prepared cards give the scenario that their text gives, with an overlay on one of them", async () => {
  const overlays = [{ name: "mine.toml", text: "cards.vat_on_rabbits.weight = 3" }];
  const prepared = await loaded("nation/republic", { with: overlays });
  const parsed = await load("nation/republic", { ...sources, prepared: undefined }, { overlays });
  expect(prepared.layers.filter((layer) => layer.hasCheckedCards)).toHaveLength(14);
  expect(prepared.document.cards.vat_on_rabbits.weight).toBe(3);
  expect(JSON.stringify(prepared.document)).toBe(JSON.stringify(parsed.document));
});

test.for([
  ["cards.vat_on_rabbits.weight = -1", /^mine\.toml:1:\d+: cards\.vat_on_rabbits\.weight: /],
  ["cards.vat_on_rabits.enabled = false", /nothing to drop; did you mean "vat_on_rabbits"/],
])("%s is still refused", async ([text, message]) => {
  expect(await refusal("nation/republic", { with: [{ name: "mine.toml", text }] })).toEqual([
    expect.stringMatching(message),
  ]);
});
