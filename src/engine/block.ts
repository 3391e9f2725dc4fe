// The state block as a value. Any build of one scenario, traced or not, can go on from it.
import { Effect, NO_ENDING, STATE_ADDRESS } from "../generated/layout.ts";
import type { Instance } from "./instance.ts";

export type Block = Uint8Array<ArrayBuffer>;

/** The block where it lies, with the effects in use and, at a choice, its checkpoint. */
export function liveBlock(instance: Instance): Block {
  const end = instance.item(Effect, instance.programField("effects"), instance.runField("usedEffects"));
  return new Uint8Array(
    instance.view.buffer as ArrayBuffer,
    STATE_ADDRESS,
    end - STATE_ADDRESS + instance.runField("checkpointBytes"),
  );
}

export function copyBlock(instance: Instance): Block {
  return liveBlock(instance).slice();
}

/** Without `branch`, the run keeps its own random draws. */
export function loadBlock(instance: Instance, block: Block, branch?: number): void {
  new Uint8Array(instance.view.buffer).set(block, STATE_ADDRESS);
  instance.core.takeBranch(branch ?? instance.runField("branch"));
}

export function hasEnded(instance: Instance): boolean {
  return instance.runField("ending") !== NO_ENDING;
}

export function isWaiting(instance: Instance): boolean {
  return (["waiting", "nextDecision", "asking"] as const).some((field) => instance.runField(field) !== 0);
}
