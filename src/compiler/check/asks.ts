// Turns `ask` into IR. The options are written out in place, so that each `ask` draws for itself.
import { NO_OPTION } from "../../generated/layout.ts";
import type { Path } from "../../scenario/data.ts";
import type { FormulaSource } from "../../scenario/fields.ts";
import { listOf } from "../../scenario/script.ts";
import { block, choose, compare, constant, declare, get, math, NOTHING, set } from "../ir/build.ts";
import type { ChoiceSymbol, OptionSymbol } from "../ir/choices.ts";
import { type Local, make, type Node } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import { parseList } from "../syntax/blocks.ts";
import { type Expression, parseFormula } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Ask } from "../syntax/statement.ts";
import { withEntity } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { collectionNamed } from "./collections.ts";
import { inline } from "./inline.ts";
import { enclosing, symbolNamed } from "./names.ts";
import { checkBlock } from "./statements.ts";

export function checkAsk(checker: Checker, { id }: Ask): Node {
  const choice = symbolNamed(checker.symbols.choices, "choice", id);
  const { kind } = choice;
  choice.isAsked = true;
  const chooser = kind.parent ? enclosing(checker, kind) : constant(0, kind);
  if (!chooser) {
    const advice = `put it in with ${kind.id}[INDEX] or each ${kind.id}`;
    throw new FormulaError(`a ${kind.id} makes this choice, and this is not inside one; ${advice}`, id.at);
  }
  return askOf(checker, choice, chooser, id.at);
}

/** The options see the chooser and the world, and none of the names around the `ask`. */
export function askOf(checker: Checker, choice: ChoiceSymbol, chooser: Node, at: number): Node {
  const use = { definition: choice, name: choice.id, at, label: checker.nextPlace(choice.id) };
  const build = (): Node => {
    checker.entered = [chooser];
    checker.lets = new Map();
    return stepsOf(checker, choice, chooser, use.label);
  };
  return make("ask", "void", [inline(checker, use, build, { usedAt: undefined, isInFunction: false })], { choice });
}

function stepsOf(checker: Checker, choice: ChoiceSymbol, chooser: Node, label: string): Node {
  const [count, chosen]: Local[] = [{ type: "integer" }, { type: "integer" }];
  const offers = choice.options.map((option) => offerOf(checker, choice, option, count, `${label}.${option.id}`));
  const effects = choice.options.map((option) => {
    const frame = { list: [...option.path, "effects"], listLabel: () => `${label}.${option.id}` };
    return checker.within(frame, () => effectsOf(checker, option, chosen));
  });

  const isBefore = (option: number): Node => compare(get(chosen), "<", constant(option));
  const dispatch = (from: number, to: number): Node => {
    const middle = (from + to) >> 1;
    if (to - from <= 1) return effects[from] ?? NOTHING;
    return choose(isBefore(choice.options[middle].first), dispatch(from, middle), dispatch(middle, to));
  };
  const drawn = make("drawOffer", "integer", [math("-", constant(NO_OPTION), get(chosen))], { choice, label });
  const take = make("take", "void", [chooser, get(chosen)], { choice });
  return block([
    declare(count, constant(0, "integer")),
    ...offers,
    declare(chosen, make("choose", "integer", [chooser, get(count)], { choice })),
    choice.mayDraw ? choose(isBefore(NO_OPTION), set(chosen, drawn)) : NOTHING,
    choose(isBefore(0), NOTHING, block([take, dispatch(0, effects.length)])),
  ]);
}

function offerOf(checker: Checker, choice: ChoiceSymbol, option: OptionSymbol, count: Local, label: string): Node {
  const { path, when, score, each, first } = option;
  const formula = (key: string, source: FormulaSource, check: (syntax: Expression) => Node): Node => {
    const at: Path = [...path, key];
    return checker.site(
      at,
      `${source}`,
      () => check(parseFormula(`${source}`)),
      () => `${label}.${key}`,
    );
  };
  const offer = (entity: Node): Node => {
    const holds = when === undefined ? undefined : formula("when", when, (syntax) => checker.truth(syntax));
    const worth = typeof score === "string" ? formula("score", score, (syntax) => checker.finite(syntax)) : score;
    const offered = make("offer", "void", [entity, worth], { choice, first, count });
    return holds ? choose(holds, offered) : offered;
  };
  checker.spend();
  if (!each) return offer(constant(0, "integer"));
  return formula("each", each.name, (syntax) => forEachOffered(checker, syntax, offer));
}

/** A pile offers each design that is there once, however many copies it has. */
function forEachOffered(checker: Checker, syntax: Expression, offer: (entity: Node) => Node): Node {
  const covered = collectionNamed(checker, syntax);
  const { kind, holder, over: pile } = covered;
  if (!isPile(pile)) return make("each", "void", ...checker.loop(covered, (entity) => [offer(entity)]));
  const owner: Local = { type: holder.type };
  const ifPresent = (design: Node): Node[] => {
    const copies = make("copies", "integer", [get(owner), design], { pile });
    return [choose(compare(copies, ">", constant(0)), offer(design))];
  };
  const designs = { kind, holder: constant(0, checker.symbols.world) };
  return block([declare(owner, holder), make("each", "void", ...checker.loop(designs, ifPresent))]);
}

function effectsOf(checker: Checker, { path, effects = [], each, first }: OptionSymbol, chosen: Local): Node {
  const list = (): Node => checkBlock(checker, parseList(checker.unit, [...path, "effects"], listOf(effects)));
  if (!each) return list();
  const entity: Local = { type: each.kind };
  return withEntity(math("-", get(chosen), constant(first)), entity, checker.inside(entity, list));
}
