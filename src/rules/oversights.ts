// What is legal in a deck but was surely not meant. Only `validate` looks, so a work in progress runs without nagging.
import type { Cell } from "../compiler/ir/symbols.ts";
import { isTable, leaves, type Path, type Table, valueAt } from "../scenario/data.ts";
import type { Finding } from "../scenario/problem.ts";
import { enabledEntries } from "./compilation.ts";
import type { Compiled } from "./compile.ts";
import type { Rules } from "./schema.ts";

/** True if something other than the scenario's own text may give this number another value. */
function mayVary({ uncertain, tune }: Rules, { uses, slots }: Compiled, path: string): boolean {
  const isListed = (table: object): boolean => Object.keys(table).some((key) => [key, `${key}.start`].includes(path));
  return isListed(uncertain) || isListed(tune) || uses.raised.has(slots.get(path)?.cell as Cell);
}

/** Cards that no draw can bring, and that are dealt by nothing or only by others of their kind. */
function undealtCards(document: Rules, compiled: Compiled): Finding[] {
  const followUps = enabledEntries(document.cards).filter(
    ([id, { weight }]) => weight === 0 && !mayVary(document, compiled, `cards.${id}.weight`),
  );
  const lost = new Set(followUps.map(([id]) => id));
  const canRun = ([table, id]: Path): boolean => table !== "cards" || !lost.has(`${id}`);
  for (let before = -1; before !== lost.size; ) {
    before = lost.size;
    for (const { card, by } of compiled.uses.deals) if (canRun(by)) lost.delete(card.id);
  }
  return [...lost].map((id) => {
    const dealer = compiled.uses.deals.find(({ card }) => card.id === id)?.by[1];
    const cause = dealer === undefined ? "nothing deals it" : `only ${dealer} deals it, which never comes either`;
    return { path: ["cards", id, "weight"], message: `this card never comes: its weight is 0, and ${cause}` };
  });
}

/** Vars that start false everywhere, and that formulas read but statements never write, or only clear. */
function unsetFlags(document: Rules, compiled: Compiled): Finding[] {
  const { uses, changing, slots } = compiled;
  const { cards: _withoutVars, ...rest } = document;
  const starts = leaves(rest as Table).filter(
    ([path]) => path.includes("vars") && !/^(min|max|record)$/.test(path.at(-1) ?? ""),
  );
  return [...uses.firstReads].flatMap(([cell, reader]): Finding[] => {
    if (cell.role.type !== "var" || uses.raised.has(cell)) return [];
    const given = starts.filter(([path]) => path[path.lastIndexOf("vars") + 1] === cell.name);
    const drawn = [...slots.keys()].filter((path) => path.includes(`vars.${cell.name}`));
    const isAlwaysZero =
      given.every(([, start]) => start === 0 || isTable(start)) &&
      !drawn.some((path) => mayVary(document, compiled, path));
    const owner = cell.kind.parent ? ["kinds", cell.kind.id] : [];
    const isDeclared = valueAt(document, [...owner, "vars", cell.name]) !== undefined;
    if (!isAlwaysZero || !isDeclared) return [];
    const cause = changing.has(cell) ? "statements only clear it" : "no statement sets it";
    return [{ path: reader, message: `"${cell.name}" is read here, but ${cause}, so it is always 0` }];
  });
}

export function oversightsOf(document: Rules, compiled: Compiled): Finding[] {
  return [...undealtCards(document, compiled), ...unsetFlags(document, compiled)];
}
