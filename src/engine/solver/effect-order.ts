// Renumbers the pending effects of a copied state block, so that it does not matter which places of the pool they took.
import { Action, Chain, Effect, FOREVER, Parameter, STATE_ADDRESS } from "../../generated/layout.ts";
import { RUN, wordAt, wordsOf } from "./words.ts";

const [EFFECT, CHAIN, PARAMETER] = [wordsOf(Effect), wordsOf(Chain), wordsOf(Parameter)];
const EFFECT_WORDS = Effect.size >> 2;

/** Where effects are pointed to from, as words of the block. */
export interface EffectRoots {
  poolWord: number;
  /** The chains whose effects take turns, and the others. */
  timedChains: number[];
  chains: number[];
  /** Each leads to the modifiers that an incident holds. */
  holders: number[];
}

/** Live effects in an order that follows from their chains alone. */
function inOrder(
  words: Int32Array,
  roots: EffectRoots,
  used: number,
  free: number,
): { order: number[]; timed: number } {
  const order: number[] = [];
  const follow = (first: number): void => {
    for (let effect = first; effect !== 0; effect = words[wordAt(effect) + EFFECT.next]) order.push(wordAt(effect));
  };
  follow(free);
  const freeCount = order.length;
  for (const chain of roots.timedChains) follow(words[chain + CHAIN.first]);
  const timed = order.length - freeCount;
  for (const chain of roots.chains) follow(words[chain + CHAIN.first]);
  for (const holder of roots.holders) follow(words[holder]);
  if (order.length < used) {
    // The rest are one chain of requests, which the core has taken and is working through.
    const known = new Set(order);
    const rest = Array.from({ length: used }, (_, index) => roots.poolWord + index * EFFECT_WORDS).filter(
      (word) => !known.has(word),
    );
    const followers = new Set(rest.map((word) => wordAt(words[word + EFFECT.next])));
    for (const head of rest.filter((word) => !followers.has(word))) follow(STATE_ADDRESS + 4 * head);
  }
  return { order: order.slice(freeCount), timed };
}

/** Packs them from the start of the pool, with their clocks moved by `shift`. Returns how many there are. */
export function renumberEffects(
  words: Int32Array,
  roots: EffectRoots,
  used: number,
  free: number,
  now: number,
  shift: number,
): number {
  const { order, timed } = inOrder(words, roots, used, free);
  const { poolWord } = roots;
  const old = words.slice(poolWord, poolWord + used * EFFECT_WORDS);
  const oldField = (word: number, field: number): number => old[word - poolWord + field];
  const moved = new Map(order.map((word, index) => [word, STATE_ADDRESS + 4 * (poolWord + index * EFFECT_WORDS)]));
  const repoint = (word: number): void => {
    words[word] = words[word] === 0 ? 0 : (moved.get(wordAt(words[word])) as number);
  };
  const byTurn = order.slice(0, timed).sort((a, b) => oldField(a, EFFECT.turn) - oldField(b, EFFECT.turn));
  const turns = new Map(byTurn.map((word, turn) => [word, turn]));
  const parameters = new Set<number>();

  for (const [index, from] of order.entries()) {
    const word = poolWord + index * EFFECT_WORDS;
    words.set(old.subarray(from - poolWord, from - poolWord + EFFECT_WORDS), word);
    const [action, due] = [words[word + EFFECT.action], words[word + EFFECT.due]];
    words[word + EFFECT.turn] = turns.get(from) ?? 0;
    words[word + EFFECT.due] = due < now || due === 0 ? 0 : due >= FOREVER >> 1 ? FOREVER : due + shift;
    words.fill(0, word + EFFECT.site, word + EFFECT.actor + 1);
    repoint(word + EFFECT.next);
    if (action === Action.Modifier) {
      for (const neighbour of [EFFECT.older, EFFECT.newer]) repoint(word + neighbour);
      parameters.add(wordAt(words[word + EFFECT.subject]));
      continue;
    }
    // What only a modifier sets still holds whatever had this place before.
    words.fill(0, word + EFFECT.older, word + EFFECT.amount);
    words.fill(0, word + (action === Action.Share ? EFFECT.factor : EFFECT.amount), word + EFFECT_WORDS);
  }
  for (const chain of [...roots.timedChains, ...roots.chains])
    for (const end of [CHAIN.first, CHAIN.last]) repoint(chain + end);
  for (const holder of roots.holders) repoint(holder);
  for (const parameter of parameters) repoint(parameter + PARAMETER.modifiers);
  words[RUN.turns] = timed;
  words[RUN.usedEffects] = order.length;
  return order.length;
}
