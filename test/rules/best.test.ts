// An option's score is its expected value. Each is checked against a closed form, by two rivals just either side of it.
import { expect, test } from "vitest";
import { explodingChances, keptChances } from "../compiler/dice-odds.ts";
import { sum } from "../support/fit.ts";
import { columns, replay, run, world } from "../support/lab.ts";

const SETTING = {
  params: { risk: 0.0002 },
  vars: { gold: 0, hits: 0, luck: 3, purse: { start: 90, min: 0, max: 100 } },
  functions: {
    roll: { do: "let face = 1d6\nreturn 0 if face == 1\nreturn face" },
    gamble: { args: ["stake"], do: "gold -= stake\nreturn 0 if chance(0.75)\ngold += 8 * stake\nreturn 1" },
  },
  tables: { prizes: [[777, 5000]] },
  kinds: { hero: { vars: { hp: "1 + index" }, formulas: { blow: "1d4 + hp" } } },
  entities: { hero: { kind: "hero", count: 30 } },
};
const VALUES = { gold: 1, purse: 1, "hero.hp": 1 };

function court(cards, rest = {}) {
  const ids = Object.keys(cards);
  return world({
    ...SETTING,
    run: { max_ticks: 1 },
    decks: Object.fromEntries(ids.map((id) => [id, { every: 1, answer: "best", values: VALUES }])),
    cards: Object.fromEntries(ids.map((id) => [id, { deck: id, options: cards[id] }])),
    ...rest,
  });
}

async function expectScore(effects, score, error) {
  // The first card is turned down, so the second meets the same state.
  const above = { judged: { effects }, rival: { score: score + error } };
  const below = { judged: { effects }, rival: { score: score - error } };
  const { events } = await replay(court({ above, below }));
  expect(events.filter(({ type }) => type === "card").map(({ option }) => option)).toEqual(["rival", "judged"]);
}

test.each([
  [["gold += 20", "gold -= 10000 if chance(0.005)"], -30],
  [["gold -= 1e9 if chance(0.000001)"], -1000],
  [["gold -= 1e6 * chance(risk * luck)"], -600],
  [["gold -= 1e6 if dice(1, 1000) == 1"], -1000],
  [["gold -= 1e6 if dice(1, 1000) % 400 == 7"], -3000],
  [["gold -= 1e9 if dice(1, 1000000) == 654321"], -1000],
  [["gold += 6 ^ 10 if dice(10, 6) == 60"], 1],
  [["gold += 216 if dice(3, 6) == 10"], 27],
  [["gold += 8000 if dice(1, 20) + dice(1, 20) + dice(1, 20) == 60"], 1],
  [["gold += lookup(prizes, dice(1, 1000), 0)"], 5],
  [["gold -= 1e6 if uniform(0, 1) < 0.001"], -1000],
  [["let u = uniform(0, 100)", "gold -= 1e6 if u > 40 and u < 40.01"], -100],
  [["let u = uniform(0, 1)", "gold += dice(1, 6)", "gold -= 1e6 if u > 0.9999"], -96.5],
  [["gold += 1e6 if normal(0, 1) > 4"], 31.671241833],
  [["gold += 1e6 if exponential(2) > 20"], 1e6 * Math.exp(-10)],
  [["gold -= 1e6 if pick(9998, 1, 0, 1) == 3"], -100],
  [["gold += pick(0, 0)"], -1],
  [["hero[pick(hero, hp)].hp = 0"], -61 / 3],
  [["gold += 1e6 if pick(1, 1) + pick(0, 0) + pick(999, 1) == 1"], 500],
  [["gold += 1e6 if poisson(0.01) >= 2"], 1e6 * (1 - 1.01 * Math.exp(-0.01))],
  [["gold += 1e10 if binomial(10, 0.1) == 10", "gold += binomial(200, 0.9) + binomial(5, 1)"], 186],
  [["gold += poisson(1000) + dice(100, 6)"], 1350],
  [["if chance(0.001)", "if dice(1, 1000) == 1", "gold -= 1e9", "else", "gold += 1000", "end", "end"], -999.001],
  [["let a = chance(0.001)", "let b = chance(0.001)", "gold -= 1e9 if a and b"], -1000],
  [["repeat 200", "gold -= 1e6 if chance(0.000001)", "end"], -200],
  [["repeat 40", "if chance(0.1)", "gold -= 1e6 if chance(0.0001)", "end", "end"], -400],
  [["repeat 20", "hits += chance(0.5)", "end", "gold += 2 ^ 20 if hits >= 19"], 21],
  [["repeat 100 while chance(0.5)", "gold += 1", "end"], 1],
  [["repeat 10", "let roll = dice(1, 100)", "gold -= 1000 if roll == 1", "end"], -100],
  [["each hero", "hp -= 1e6 if chance(hp / 1e6)", "end"], -465],
  [["gold += 1000 * count(hero, chance(0.0001))"], 3],
  [["luck = 0 if chance(0.5)", "gold -= 1e6 if chance(risk * luck)"], -300],
  [["purse -= 10000 if chance(0.005)"], -50],
  [["purse += 50 if chance(0.01)", "gold += purse"], 90.6],
  [["gold -= 1000 over 5 if chance(0.001)"], -1],
])("%j is worth %d", (effects, score) => expectScore(effects, score, Math.abs(score) * 1e-7));

test.each([
  [["gold += exponential(10)"], 10],
  [["gold += lognormal(0, 2)"], Math.exp(2)],
  [["gold += triangular(0, 1, 8)"], 3],
  [["gold += max(0, normal(0, 1))"], 1 / Math.sqrt(2 * Math.PI)],
  [["gold += normal(1, 5) + normal(2, 5) + uniform(0, 4) + exponential(1)"], 6],
  [["gold += uniform(0, 2) * uniform(0, 6)"], 3],
  [
    ["gold += 100", "gold *= uniform(0.9, 1.3)", "gold += normal(1, 3)", "gold *= lognormal(0, 0.1)"],
    111 * Math.exp(0.005),
  ],
  [["gold += 1e6 if uniform(0, 1) < 0.01 and uniform(0, 1) < 0.001"], 10],
  [["repeat 30", "gold += 1e6 if uniform(0, 1) < 0.00001", "end"], 300],
  [["gold += poisson(1e6) + dice(1000, 1000) + dice(2, 5000)"], 1_505_501],
])("%j is worth about %d", (effects, score) => expectScore(effects, score, score * 0.005));

test.each([
  ["gold += 100 if chance(0.1)", 10],
  ["gold += dice(2, 6)", 7],
  ["gold += normal(0, 3)", 0],
])("%s ties with %d, and the lower id wins", async (effect, score) => {
  const gamble = { effects: [effect] };
  const { cards } = await run(court({ x: { a: gamble, b: { score } }, y: { a: { score }, b: gamble } }), { runs: 5 });
  expect([cards.x.options.a.count, cards.y.options.a.count]).toEqual([5, 5]);
});

test("a rare loss is turned down in every run, and weighing it moves no draw", async () => {
  const risky = { effects: ["gold += 20", "gold -= 10000 if chance(0.005)"] };
  const safe = { effects: ["gold += 10", "hits += dice(1, 6)"] };
  const play = (options) => columns(court({ c: options }, { run: { max_ticks: 20 } }), { runs: 200 });
  const [chosen, forced] = [await play({ risky, safe }), await play({ safe })];
  expect(new Set(chosen.gold)).toEqual(new Set([200]));
  expect(chosen.hits).toEqual(forced.hits);
});

test("the score follows the state from tick to tick", async () => {
  const options = { bet: { effects: ["gold += 10", "gold -= 10000 if chance(tick * risk)"] }, pass: { score: 1 } };
  const { cards } = await run(court({ c: options }, { run: { max_ticks: 20 } }), { runs: 3 });
  expect(cards.c.options.bet.count).toBe(3 * 5);
});

test("an outcome that would fail ends no run that does not draw it", async () => {
  const options = { root: { effects: ["gold += sqrt(normal(25, 5))"] }, pass: { score: 1 } };
  const { ending, gold } = await columns(court({ c: options }), { runs: 20 });
  expect(new Set(ending)).toEqual(new Set(["timeout"]));
  expect(Math.min(...gold)).toBeGreaterThan(0);
});

const meanSquare = (chances) => sum([...chances].map(([total, chance]) => total * total * chance));

test.each([
  ["gold += 4d6kh3 ^ 2", meanSquare(keptChances(4, 6, 3))],
  ["gold += 5d8kl2 ^ 2", meanSquare(keptChances(5, 8, -2))],
  ["gold += 400 * (2d20kh1 == 1)", 1],
  ["gold += 1d6! ^ 2", meanSquare(explodingChances(1, 6))],
  ["gold += 3d2! ^ 2", meanSquare(explodingChances(3, 2))],
  ["while chance(0.5); gold += 1d6; end", 3.5],
  ["repeat 1d4; hits += 1; gold += hits * 1d2; end", (1.5 * (1 + 3 + 6 + 10)) / 4],
  ["repeat 3; break if chance(0.5); gold += 8; end", 7],
  ["while 1; hits += 1; break if 1d6 == 6; end; gold += hits ^ 2", 66],
  ["each hero as h where index < 3 by if(index < 3, 1d2, 9); gold += h.index; break; end", 2 / 8 + 2 / 8],
  ["let a = 1d6; gold += a * 1d2 * roll() * roll()", 3.5 * 1.5 * (20 / 6) ** 2],
  ["let won = gamble(1d4); gamble(10) if won", 2.5 + 2.5],
  ["gold += hero[1d3 - 1].blow * hero[0].blow", 4.5 * 3.5],
])("the score of %s is exact", (script, score) => expectScore(script.replaceAll("; ", "\n"), score, 1e-6));
