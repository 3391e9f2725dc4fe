// Small games whose answers are known.
import { world } from "../support/lab.ts";

/** Pig, to `target`. Holding at 20 on both sides, the first seat wins 0.53470 of games to 100. */
export const pig = (target = 100, extra = {}) =>
  world({
    vars: { turn: { start: "first", of: "player" }, pot: 0 },
    kinds: { player: { params: { hold_at: 20 }, vars: { banked: 0 } } },
    entities: { first: { kind: "player" }, second: { kind: "player" } },
    choices: {
      throw: {
        scope: "player",
        options: {
          roll: {
            when: `banked + pot < ${target}`,
            score: "pot < hold_at",
            effects: "let face = dice(1, 6)\npot = if(face == 1, 0, pot + face)\nturn = 1 - turn if face == 1",
          },
          hold: { label: "Hold", when: "pot > 0", score: 0.5, effects: "banked += pot\npot = 0\nturn = 1 - turn" },
        },
      },
    },
    rules: { tick: "with player[turn]\nask throw\nend" },
    endings: {
      first_wins: { when: `entities.first.banked >= ${target}`, winner: "first" },
      second_wins: { when: `entities.second.banked >= ${target}`, winner: "second" },
    },
    ...extra,
  });

/** One choice of the world's, asked on each tick, with `gold` as the goal. */
export const solo = (options, extra = {}, player = {}) =>
  world({
    run: { max_ticks: 1, runs: 200 },
    choices: { move: { options } },
    players: { world: { goal: "gold", ...player } },
    rules: { tick: ["ask move"] },
    ...extra,
    vars: { gold: 0, ...extra.vars },
  });

export const SEARCH = { policy: "search" };

export const countsOf = ({ choices }, id = "move") =>
  Object.fromEntries(Object.entries(choices[id].options).map(([name, { count }]) => [name, count]));
