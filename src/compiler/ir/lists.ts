// Numbers that stand for names: the places in a list, or the entities of a kind.
import type { Node } from "./nodes.ts";
import type { Kind, NameList } from "./symbols.ts";

export const NONE = -1;

const listsOfKinds = new WeakMap<Kind, NameList>();
const places = new WeakMap<NameList, Map<string, number>>();

export function listOfKind(kind: Kind): NameList {
  if (!listsOfKinds.has(kind))
    listsOfKinds.set(kind, { names: kind.roster ? kind.entities.slice(0, kind.roster.declared) : kind.entities, kind });
  return listsOfKinds.get(kind) as NameList;
}

/** `none` is -1, unless the list has a name of that spelling. */
export function placeIn(list: NameList, name: string): number | undefined {
  if (!places.has(list)) places.set(list, new Map(list.names.map((own, place) => [own, place])));
  return places.get(list)?.get(name) ?? (name === "none" ? NONE : undefined);
}

/** The number itself, if no name stands for it. */
export function nameIn(list: NameList, value: number): string | number {
  return list.names[value] ?? (value === NONE && placeIn(list, "none") === NONE ? "none" : value);
}

/** The numbers that it allows, which include any index that a newcomer may have. */
export const lengthOf = ({ names, kind }: NameList): number => (kind?.entities ?? names).length;

export function isListed(list: NameList, value: number): boolean {
  return Number.isInteger(value) && value >= NONE && value < lengthOf(list);
}

/** True if its form shows that it is one of the kind or `none`. Such an entity keeps its values once it has been removed. */
export function isIndexOrNone(node: Node, kind: Kind): boolean {
  if (node.op === "const" && !kind.roster && node.value in kind.entities) return true;
  return node.type === kind || (node.op === "read" && node.cell.role.type === "var" && node.cell.of?.kind === kind);
}

/** The list whose names a node's value stands for, where its form shows that. */
export function listOf(node: Node): NameList | undefined {
  if (typeof node.type === "object") return listOfKind(node.type);
  switch (node.op) {
    case "read":
    case "base":
      return node.cell.of;
    case "get":
      return node.local.of;
    case "finite":
    case "site":
    case "block":
      return node.args.length > 0 ? listOf(node.args[node.args.length - 1]) : undefined;
    case "if": {
      const [a, b] = [listOf(node.args[1]), listOf(node.args[2])];
      return a && b && a !== b ? undefined : (a ?? b);
    }
    default:
      return undefined;
  }
}
