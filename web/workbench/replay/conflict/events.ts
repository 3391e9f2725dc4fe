// The conflict's events, as docs/conflict-state.md describes them.
import { groupBy } from "../../../../src/page/helpers.ts";
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import { countUntil, type Recording } from "../data/recording.ts";
import { sharedMark } from "../marks.ts";
import type { Mark } from "../view.ts";

export type Order = "advance" | "defend" | "hold" | "withdraw" | "request_support";
export type Reason = "garrison" | "relief" | "joint_attack" | "ranged_fire" | "hiding";
export type Term = "control" | "supply" | "risk" | "politics" | "noise";
export type Score = Record<Term | "total", number> & { region: string };

interface Fields {
  order: {
    force: string;
    order: Order;
    region: string;
    delay: number;
    reason: Reason | null;
    objective: string | null;
    scores: Record<Order, Score | null>;
  };
  move: { force: string; from: string; region: string; how: "advance" | "withdrawal" | "rout" };
  interception: { force: string; region: string };
  destruction: { force: string; region: string };
  supply: { force: string; open: boolean };
  battle: { region: string; sides: { faction: string; strength: number; losses: number }[] };
}

export type EventOf<Type extends keyof Fields> = ReplayEvent & Fields[Type];

export function ofType<Type extends keyof Fields>(events: readonly ReplayEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event) => event.type === type) as EventOf<Type>[];
}

/** Each force's events of one type, in order. */
export type Histories<Type extends keyof Fields> = Map<string, EventOf<Type>[]>;

export function historiesOf<Type extends "order" | "supply">({ story }: Recording, type: Type): Histories<Type> {
  return groupBy(ofType(story, type), ({ force }) => force as string);
}

export function latest<T extends { tick: number }>(history: readonly T[] | undefined, tick: number): T | undefined {
  return history?.[countUntil(history, tick) - 1];
}

const MARKS = new Map<string, Mark>([
  ["battle", { shape: "star", tone: "bad" }],
  ["capture", { shape: "diamond", tone: "accent" }],
  ["destruction", { shape: "cross", tone: "bad" }],
  ["defection", { shape: "turn", tone: "warn" }],
  ["reinforcement", { shape: "circle", tone: "good" }],
]);

export function markOf(event: ReplayEvent): Mark | undefined {
  const isUnopposed = event.type === "capture" && event.from === null;
  return event.routine || isUnopposed ? undefined : (MARKS.get(event.type) ?? sharedMark(event));
}
