// What can be changed in the middle of a run.
import { Values } from "../../../../src/page/replay.ts";
import { problemsOf } from "../../../../src/page/scenario.ts";
import type { Suggestion } from "../../study/combobox.tsx";
import { type Knob, nudged } from "../../study/suggestions.ts";
import { frameAt, type Recording } from "../data/recording.ts";
import { listOfValue, parameterAt, seriesOf } from "../data/values.ts";

type Lever = Suggestion & { knob?: Knob };

/** Parameters, then the recorded values that a statement may set. */
export function leversOf({ loaded, trace }: Recording, knobs: readonly Knob[]): Lever[] {
  const values = new Values(loaded.compiled);
  function roleOf(name: string): string | undefined {
    try {
      return values.place(name).cell.role.type;
    } catch (error) {
      return void problemsOf(error);
    }
  }
  const parameters = knobs.filter(({ text }) => roleOf(text) === "parameter");
  const state = Object.keys(trace.start).filter((name) => ["var", "stock", "model"].includes(roleOf(name) ?? ""));
  return [
    ...parameters.map((knob) => ({ text: knob.text, hint: knob.hint, knob })),
    ...state.map((text) => ({ text, hint: "value" })),
  ];
}

/** A little away from what the run had as this tick began. */
export function firstTry(recording: Recording, levers: readonly Lever[], name: string, at: number): number | string {
  const tick = Math.min(at - 1, recording.lastTick);
  const knob = levers.find(({ text }) => text === name)?.knob;
  const names = knob?.parameter.names ?? listOfValue(recording, name)?.names;
  if (names)
    return (
      names[((knob ? parameterAt(recording, name, tick) : seriesOf(recording, name).at(tick)) + 1) % names.length] ??
      "none"
    );
  if (knob) return nudged({ ...knob, value: parameterAt(recording, name, tick) ?? knob.value });
  const value = Number(frameAt(recording, tick)[name]) || 0;
  return Number.isInteger(value)
    ? value + Math.max(1, Math.round(Math.abs(value) / 10))
    : +(value * 1.1).toPrecision(3);
}
