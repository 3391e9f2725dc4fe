// The ledger's live projection, as The Desk asks for it.
import { loadScenario, play } from "../src/node/index.ts";
import { WEEK, YEAR } from "../web/desk/game/calendar.ts";
import { lookAhead } from "../web/desk/game/projection.ts";
import { MEASURES } from "../web/desk/text/names.ts";

const [ROUNDS, CALLS] = [20, 50];

/** Milliseconds for four quarters of the republic, from its first budget. A slider asks again and again, so it is warm. */
export async function timeProjection(): Promise<number> {
  const game = await play(await loadScenario("nation/republic"), { seed: 1 });
  while (game.waiting?.type !== "decision") game.waiting ? game.answer() : game.step();
  const read = [...Object.keys(MEASURES), "hold"];
  const draft = Object.fromEntries(Object.entries(game.waiting.sets).map(([path, { value }]) => [path, value]));

  const rounds = Array.from({ length: ROUNDS }, () => {
    const started = performance.now();
    for (let call = 0; call < CALLS; call++) {
      const { ending } = lookAhead(game, draft, read, YEAR, WEEK);
      if (ending !== null) throw new Error(`the projection was cut short by ${ending}`);
    }
    return (performance.now() - started) / CALLS;
  });
  return Math.min(...rounds);
}
