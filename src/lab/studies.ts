import type { Host } from "../engine/batch.ts";

export type Studies = Record<"compare" | "sweep" | "sensitivity", () => never>;

export function createStudies(_: Host): Studies {
  const pending = (): never => {
    throw new Error("not built yet");
  };
  return { compare: pending, sweep: pending, sensitivity: pending };
}
