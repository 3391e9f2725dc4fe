// A choice that waits for a person: the checkpoint behind the state block, read as plain data.
import { type Block, liveBlock } from "../engine/block.ts";
import type { Instance } from "../engine/instance.ts";
import { Offer, Player, PROGRAM_ADDRESS, Program, Reply, STATE_ADDRESS, TickCheckpoint } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { meaningsOf } from "../rules/seats.ts";
import { InputError } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";

export interface PendingChoice {
  /** The core's `Task`, its arguments, and the state from which it began. */
  task: number;
  args: [number, number];
  block: Block;
  /** Which of the task's choices this is, from 1. */
  ask: number;
  replies: { ask: number; option: number; branch: number }[];
  /** The tallies of the open options. */
  options: number[];
}

export function pendingChoice(instance: Instance): PendingChoice {
  const checkpoint = STATE_ADDRESS + liveBlock(instance).length - instance.runField("checkpointBytes");
  const field = (name: keyof typeof TickCheckpoint.fields): number => instance.field(TickCheckpoint, checkpoint, name);
  const block = checkpoint + TickCheckpoint.size;
  const firstReply = block + field("blockBytes");
  const firstOffer = firstReply + field("replyCount") * Reply.size;
  return {
    task: field("task"),
    args: [field("first"), field("second")],
    block: new Uint8Array(instance.view.buffer.slice(block, firstReply) as ArrayBuffer),
    ask: field("asks"),
    replies: Array.from({ length: field("replyCount") }, (_, index) => {
      const [ask, option, branch] = (["ask", "option", "branch"] as const).map((name) =>
        instance.field(Reply, firstReply + index * Reply.size, name),
      );
      return { ask, option, branch };
    }),
    options: Array.from({ length: field("offerCount") }, (_, index) =>
      instance.field(Offer, firstOffer + index * Offer.size, "option"),
    ).sort((a, b) => a - b),
  };
}

/** Ids as in `[players]`. Undefined stands for everyone. */
export type Humans = readonly string[] | undefined;

export function isPlayer({ symbols, players }: Compiled, id: string): boolean {
  return meaningsOf(symbols, id).some(({ kind }) => !kind.parent || players.some((player) => player.kind === kind));
}

export function checkHumans(compiled: Compiled, humans: Humans): void {
  const stranger = humans?.find((id) => !isPlayer(compiled, id));
  const known = new Set(["world", ...compiled.players.map(({ id }) => id)]);
  if (stranger !== undefined) throw new InputError({ key: "human", message: unknown("player", stranger, known) });
}

/** The world's player answers cards and decisions too. */
export const playsWorld = (humans: Humans): boolean => humans?.includes("world") ?? true;

export function seatHumans({ view }: Instance, { symbols, players }: Compiled, humans: Humans): void {
  const meanings = humans?.flatMap((id) => meaningsOf(symbols, id));
  for (const { kind, index, record } of players) {
    const isNamed = meanings?.some((one) => one.kind === kind && index >= one.first && index < one.first + one.count);
    view.setUint8(record.value + Player.fields.isHuman.offset, Number(isNamed ?? true));
  }
  if (players.length > 0) view.setUint8(PROGRAM_ADDRESS + Program.fields.stopsAtChoices.offset, 1);
}

/** A restored game may wait for one who is no longer a person. */
export function asksMachine(instance: Instance): boolean {
  const player = instance.runField("asking");
  return player !== 0 && instance.view.getUint8(player + Player.fields.isHuman.offset) === 0;
}
