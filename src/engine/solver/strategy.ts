// What perfect play does at each choice, as a table that can be posted to a worker, and its use in a run.
import { Candidate, Choosing, LIST_HEADER, NO_OPTION, Player } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { addChoiceKey, choosingOf, offersOf } from "./choice-keys.ts";
import { type Graph, NodeKind, UNEXPANDED } from "./graph.ts";
import { Keys } from "./keys.ts";
import type { Machine, SolverHooks } from "./machine.ts";
import type { Side } from "./sides.ts";
import { actionValue, type Play } from "./values.ts";

export interface Strategy {
  isTimed: boolean;
  /** The addresses of the players whose choices it holds. */
  players: number[];
  /** Open addressing, three words to a slot: two hashes of a choice's key, and its place in `goals` plus one. */
  slots: Int32Array;
  /** For each choice, the place of the option to take, then the chooser's goal under each. NaN if that is unknown. */
  goals: Float64Array;
}

const SLOT_WORDS = 3;

function slotOf(slots: Int32Array, first: number, second: number): number {
  let slot = SLOT_WORDS * ((first >>> 0) % (slots.length / SLOT_WORDS));
  while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second))
    slot = (slot + SLOT_WORDS) % slots.length;
  return slot;
}

export function choicesOf(graph: Graph): number[] {
  const choices: number[] = [];
  for (let node = 0; node < graph.count; node++)
    if (graph.kind[node] === NodeKind.Choice && graph.firstAction[node] !== UNEXPANDED) choices.push(node);
  return choices;
}

/** The goal of a choice's player, if it takes the option in this place. */
export function goalUnder(
  graph: Graph,
  { values }: Play,
  sides: ReadonlyMap<number, Side>,
  node: number,
  place: number,
): number {
  const side = sides.get(graph.records[graph.choiceAt(node)]);
  return side ? side.offset + side.sign * actionValue(graph, values, graph.firstAction[node] + place) : Number.NaN;
}

export function tableOf(
  graph: Graph,
  keys: Keys,
  play: Play,
  sides: ReadonlyMap<number, Side>,
): Pick<Strategy, "slots" | "goals"> {
  const choices = choicesOf(graph);
  // Where memory can be shared, posting a strategy to a worker copies nothing.
  const Bytes = globalThis.SharedArrayBuffer ?? ArrayBuffer;
  const slots = new Int32Array(new Bytes(4 * SLOT_WORDS * Math.ceil(1.5 * choices.length + 1)));
  const goals = new Float64Array(new Bytes(8 * choices.reduce((count, node) => count + 1 + graph.actionsOf[node], 0)));
  let at = 0;
  for (const node of choices) {
    keys.bytes = graph.keyBytes.subarray(graph.keyStart[node], graph.keyStart[node + 1]);
    keys.length = keys.bytes.length;
    const [first, second] = [keys.hash(1), keys.hash(2)];
    const slot = slotOf(slots, first, second);
    [slots[slot], slots[slot + 1], slots[slot + 2]] = [first, second, at + 1];
    goals[at++] = play.taken[node];
    for (let place = 0; place < graph.actionsOf[node]; place++)
      goals[at++] = goalUnder(graph, play, sides, node, place);
  }
  keys.bytes = new Uint8Array(0);
  return { slots, goals };
}

/** Has a run's choices looked up in these strategies, the first that holds each. */
export function follow(machine: Machine, plan: SolverPlan, strategies: readonly Strategy[]): SolverHooks["consult"] {
  const keyMakers = strategies.map(({ isTimed }) => new Keys(machine, plan, isTimed));
  for (const player of strategies.flatMap(({ players }) => players))
    machine.view.setUint8(player + Player.fields.isWeighed.offset, 1);
  const candidates =
    machine.field(Choosing, choosingOf(machine), "candidates") + LIST_HEADER + Candidate.fields.exactGoal.offset;

  return (player, count, scripted) => {
    const options = offersOf(machine, count);
    for (const [index, { slots, goals }] of strategies.entries()) {
      const keys = keyMakers[index];
      addChoiceKey(keys, machine, player, options, scripted);
      const at = slots[slotOf(slots, keys.hash(1), keys.hash(2)) + 2];
      if (at === 0) continue;
      for (let place = 0; place < count; place++)
        machine.view.setFloat64(candidates + place * Candidate.size, goals[at + place], true);
      return options[goals[at - 1]];
    }
    return NO_OPTION;
  };
}
