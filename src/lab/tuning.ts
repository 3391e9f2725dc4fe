import type { Host } from "../engine/batch.ts";

export type Tuning = Record<"tune", () => never>;

export function createTuning(_: Host): Tuning {
  const pending = (): never => {
    throw new Error("not built yet");
  };
  return { tune: pending };
}
