import type { Host } from "../engine/batch.ts";

export type Games = Record<"play", () => never>;

export function createGames(_: Host): Games {
  const pending = (): never => {
    throw new Error("not built yet");
  };
  return { play: pending };
}
