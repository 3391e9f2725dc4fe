import { expect, test } from "vitest";
import { batch, force, map, onTick } from "./support.ts";

test("a search that an incident asks cannot foresee the luck of that tick's battle", async () => {
  const wager = `combat.noise = 0.5
    vars.on_blue = 0
    choices.bet.options = { blue.effects = "on_blue = 1", red.effects = "on_blue = 0" }
    metrics.right = "on_blue == (factions.blue.strength > factions.red.strength)"
    players.world = { policy = "search", rollouts = 12, goal = "right" }`;
  const armies = [force("blue", "field", 100, 0.1), force("red", "field", 100, 0.1)];
  const { metrics } = await batch(1, [map("field"), armies, wager, onTick(0, "ask bet")], { runs: 400 });
  // The armies are alike, so a bet wins half of the time. This allows four standard errors.
  expect(Math.abs(metrics.right.mean - 0.5)).toBeLessThan(0.1);
});
