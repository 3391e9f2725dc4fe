// The republic says of a president only what is so.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DANGERS, SECTORS } from "../../src/models/nation/ids.ts";
import { loaded, replay, run } from "../support/lab.ts";
import { govern, nation } from "./support.ts";

test("signed_need is the need on the day of the last decision that sets a budget", async () => {
  const { metrics } = await govern(250, {
    sectors: { health: { need: 6, need_growth: 0.05 } },
    decisions: {
      budget: { when: "tick % 100 == 0", sets: { "budget.health": [0, 9] } },
      daily: { sets: { "tax.vat": [0, 50] } },
    },
    metrics: { signed: "signed_need.health" },
  });
  expect(metrics.signed).toBeCloseTo(6 * (1 + 0.05 / 365) ** 201, 12);
});

describe("cards that blame the budget", async () => {
  /** By sector: each card whose text says that it is short of money. */
  const BLAMING = {
    administration: ["tax_office_cannot_buy_stamps"],
    army: ["recruits_shout_bang"],
    culture: ["cathedral_sponsored_by_aperitif"],
    diplomacy: ["ambassador_takes_in_lodgers", "embassies_for_donors"],
    education: ["teachers_drive_taxis", "lessons_by_wireless", "sponsored_arithmetic_books"],
    environment: ["dustbins_by_weight", "one_ibex_to_save_the_rest"],
    health: ["patients_bring_own_bulb", "housemen_hundred_hours", "hospital_top_floor_pay_beds"],
    housing: ["housing_list_lottery"],
    industry: ["factories_inspect_themselves"],
    infrastructure: ["road_tax_in_days_of_labour", "water_meters_and_the_leaks"],
    justice: ["smuggler_judges_in_a_cafe", "county_court_one_goose"],
    police: ["police_ask_victims_for_a_lift", "police_enforce_every_law"],
    research: ["kaldun_honorary_doctorate"],
    transport: ["railway_eats_its_branches"],
    welfare: ["soup_with_a_party_card", "pension_by_postman", "gleaners_of_the_tip"],
  };
  const ids = Object.values(BLAMING).flat();
  const { cards } = (await loaded("nation/republic")).document;

  /**
   * Those that come in 16 terms, with sessions on random days between the quarterly budgets. They are the only cards,
   * one is drawn daily, and nothing ends a term early, so each comes if it ever can.
   */
  async function drawnUnder(budgetFor, seed = 1, emergencies = 0.01) {
    const scenario = nation({
      extends: ["nation/country"],
      decks: { daily: { every: 1 } },
      cards: Object.fromEntries(ids.map((id) => [id, { deck: "daily", once: true, when: cards[id].when }])),
      decisions: {
        budget: {
          when: `tick % 91 == 0 or chance(${emergencies})`,
          answer: SECTORS.map((id) => `budget.${id} = ${budgetFor(`need.${id}`, id)}`),
        },
      },
      endings: Object.fromEntries(DANGERS.map((id) => [id, { when: "false" }])),
    });
    const result = await run(scenario, { runs: 16, seed });
    expect(result.endings.term_complete.rate).toBe(1);
    return ids.filter((id) => result.cards[id].runs > 0);
  }

  test("are all listed here, and no card tests today's funding for a shortfall", () => {
    const whose = (pattern) => Object.keys(cards).filter((id) => pattern.test(`${cards[id].when} ${cards[id].weight}`));
    expect(whose(/signed_need/).sort()).toEqual(ids.toSorted());
    expect(whose(/funding\.\w+ *<|\bneed\./)).toEqual([]);
  });

  test.each([
    ["exactly", (need) => need],
    ['as "Meet every need" does, to two decimals', (need) => `${need} - 0.005`],
    [
      "at the slider's nearest notch",
      (need) => `if(${need} < 2, round(${need} * 100) / 100, round(${need} * 20) / 20)`,
    ],
  ])("never come to one who meets every need %s, at any rhythm of signing", async (_, budgetFor) => {
    const property = fc.asyncProperty(fc.nat(), fc.nat(20), async (seed, percent) => {
      expect(await drawnUnder(budgetFor, seed, percent / 100)).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 4, examples: [[0, 0]] });
  });

  test("all come to one who halves their sector, and only they", async () => {
    for (const short of [SECTORS.slice(0, 7), SECTORS.slice(7)]) {
      const drawn = await drawnUnder((need, id) => (short.includes(id) ? `${need} / 2` : need));
      expect(drawn.sort()).toEqual(short.flatMap((id) => BLAMING[id]).sort());
    }
  });

  test("come to one who signs the first year's budget for five years", async () => {
    const drawn = await drawnUnder((_, id) => `sectors.${id}.need`);
    expect(drawn).toEqual(expect.arrayContaining(["housemen_hundred_hours", "embassies_for_donors"]));
  });
});

// On the last of four days, so that the score stays that of the start: a C, or with `grades.b` lowered a B.
test.each([
  ["caretaker", ["stability -= 4", "opinion += 3"]],
  ["slow_puncture", ["stability = 35", "opinion = 42"]],
  ["slow_puncture", ["stability = 35", "opinion = 42"], 50],
  ["mover", ["stability -= 10", "opinion += 15"]],
  ["mover", ["debt += 30", "opinion += 1"]],
  ["mover", ["civil_rights -= 20", "opinion += 2", "stability += 2", "economy += 2"]],
  ["mover", ["stability = 35", "order += 9", "civil_rights += 9", "hard_power += 9", "soft_power += 9"], 50],
  ["steady_hand", ["stability += 3", "opinion += 3", "order += 3", "economy += 3"], 50],
])("the title is %s after %j", async (title, changes, b = 56) => {
  const { events } = await replay(
    nation({
      extends: ["nation/country", "nation/titles"],
      term: { days: 4, noise: 0, drift: 0, need_growth: 0 },
      world: { shocks: 0 },
      grades: { b },
      rules: { late: changes.map((change) => `${change} if tick == 3`) },
    }),
  );
  expect(events.find(({ type }) => type === "verdict").title).toBe(title);
});
