// Turns the syntax tree of an expression into IR, and keeps track of what is in scope.
import { dotted, type Path } from "../../scenario/data.ts";
import type { FormulaSource } from "../../scenario/fields.ts";
import type { Finding } from "../../scenario/problem.ts";
import { and, atSite, choose, compare, constant, FALSE, finite, get, kindOf, math, read, TRUE } from "../ir/build.ts";
import { listOfKind } from "../ir/lists.ts";
import { type Exit, type FunctionOptions, type Local, type Loop, make, type Node } from "../ir/nodes.ts";
import { type Kind, type KindFormula, Stage, type Symbols } from "../ir/symbols.ts";
import { type Binary, type Call, type Expression, type Name, parseFormula } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Statement } from "../syntax/statement.ts";
import { checkCallInFormula } from "./calls.ts";
import { breadthOf, type Collection, entitiesOf } from "./collections.ts";
import { checkDice } from "./draws.ts";
import { checkCall } from "./functions.ts";
import type { Use } from "./inline.ts";
import { readFormula } from "./kind-formulas.ts";
import { comparands, readQuoted, refuseAsCondition, valueOfList } from "./lists.ts";
import {
  enclosing,
  formulaIn,
  formulaNamed,
  kindNamed,
  prefixEntity,
  readName,
  refuseTable,
  resolveIn,
  type Scope,
} from "./names.ts";
import type { Watch } from "./over-time.ts";

export interface CheckOptions extends FunctionOptions {
  /** Labels its draws in place of the path. */
  label?: string;
  /** Why it may not draw at all. */
  noDraws?: string;
  /** Has the run followed for a function over time, and gives the result. */
  watch?(watch: Watch): Node;
  /** Names and functions that exist only here. They are tried first. */
  special?: {
    names: Iterable<string>;
    functions?: Iterable<string>;
    check(node: Name | Call, checker: Checker): Node | undefined;
  };
}

interface Context {
  symbols: Symbols;
  /** The node of each statement that has nothing but numbers in it. */
  literals: Map<Statement, Node>;
  /** The mistakes in functions and kinds' formulas, which every use of them would find again. */
  mistakes: Set<string>;
  statements: Map<string, Statement>;
  report(finding: Finding): void;
}

/** What the list and the loops around a point mean for it. */
export interface Frame extends Pick<CheckOptions, "noDraws" | "special"> {
  /** The list whose statements these are, or which called the function that holds them. */
  list: Path;
  isInFunction?: boolean;
  /** The functions and formulas being inlined, outermost first, and the key that used the first. */
  uses: readonly Use[];
  usedAt?: string;
  /** How often each label has been given. */
  labelCounts: Map<string, number>;
  /** The labels of its statements' draws start with this. */
  listLabel(): string;
  /** Each assignment is a modifier that lasts until its incident resolves. */
  isHeld: boolean;
  /** Where `break` goes. */
  loop?: Exit;
  /** Where `return` goes, and where it leaves its value. */
  returns?: { exit: Exit; result?: Local };
  /** How many passes the loops of unknown length around it may make between them. */
  passes: number;
}

/** Builds the body of one function. */
export class Checker implements Scope {
  readonly symbols: Symbols;
  stage: Stage;
  readonly self: Node;
  readonly path: Path;
  readonly watch: CheckOptions["watch"];
  readonly unit: Context;
  frame: Frame;
  entered: readonly Node[];
  lets = new Map<string, Local>();
  /** How many times a tick the current point may run. */
  repeats: number;
  /** Of the kinds' formulas that were read, the one with most cases. */
  widest?: KindFormula;
  /** Operations as written, and an upper bound on those run in a tick, if no loop of unknown length repeats. */
  size = 0;
  steps = 0;
  /** What such loops may add. */
  stepsInLaterPasses = 0;

  /** How many operators and blocks lie around the current point, and the key of its site. */
  depth = 0;
  sitePath?: Path;

  readonly #options: CheckOptions;
  #labelStem?: () => string;

  constructor(context: Context, options: CheckOptions, self: Node) {
    this.unit = context;
    const { path, noDraws, special } = options;
    this.frame = {
      list: path,
      listLabel: () => dotted(path),
      labelCounts: new Map(),
      uses: [],
      isHeld: false,
      passes: 1,
      noDraws,
      special,
    };
    this.#options = options;
    this.symbols = context.symbols;
    this.stage = options.stage ?? Stage.Playing;
    this.self = self;
    this.path = options.path;
    this.watch = options.watch;
    this.entered = [self];
    this.repeats = kindOf(self).entities.length;
  }

  get special(): CheckOptions["special"] {
    return this.frame.special;
  }

  /** The formula at a key, as a finite number. */
  formula(path: Path, source: FormulaSource): Node {
    return this.site(path, `${source}`, () => this.finite(parseFormula(`${source}`)));
  }

  condition(path: Path, source: FormulaSource): Node {
    return this.site(path, `${source}`, () => this.truth(parseFormula(`${source}`)));
  }

  /** One formula or statement. A mistake in it is reported, and checking goes on. */
  site(path: Path, text: string, build: () => Node, labelStem = () => this.#options.label ?? dotted(path)): Node {
    const { entered, lets, repeats, depth, sitePath, frame } = this;
    this.sitePath = path;
    const outerStem = this.#labelStem;
    this.#labelStem = labelStem;
    this.spend();
    try {
      const site = { path, text: text.trim(), owner: kindOf(this.self) };
      return atSite(frame.isInFunction ? { ...site, list: frame.list } : site, build());
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      this.#report(path, error);
      return FALSE;
    } finally {
      this.entered = entered;
      this.lets = lets;
      this.repeats = repeats;
      this.depth = depth;
      this.sitePath = sitePath;
      this.#labelStem = outerStem;
    }
  }

  #report(path: Path, { at, message }: FormulaError): void {
    const { uses, usedAt } = this.frame;
    const place = `${dotted(path)} ${at}`;
    if (uses.length > 0 && this.unit.mistakes.has(place)) return;
    if (uses.length > 0) this.unit.mistakes.add(place);
    this.unit.report({ path, offset: at, message: usedAt ? `${message} (as used in ${usedAt})` : message });
  }

  within<T>(changes: Partial<Frame>, build: () => T): T {
    const { frame } = this;
    this.frame = { ...frame, ...changes };
    try {
      return build();
    } finally {
      this.frame = frame;
    }
  }

  /** Counts operations at the current point. */
  spend(operations = 1): void {
    this.size += operations;
    this.steps += operations * this.repeats;
    this.stepsInLaterPasses += operations * this.repeats * (this.frame.passes - 1);
  }

  /** The label of the next draw: the site's stem, numbered from its second use. */
  nextLabel(at: number): string {
    if (this.frame.noDraws) throw new FormulaError(this.frame.noDraws, at);
    return this.#numbered(this.#labelStem?.() ?? "");
  }

  /** The label of the next place that uses this function, formula or choice. It moves none of the site's own draws. */
  nextPlace(name: string): string {
    return this.#numbered(`${this.#labelStem?.() ?? ""}>${name}`);
  }

  #numbered(stem: string): string {
    const { labelCounts } = this.frame;
    const count = (labelCounts.get(stem) ?? 0) + 1;
    labelCounts.set(stem, count);
    return count === 1 ? stem : `${stem}#${count}`;
  }

  /** Builds something inside this entity, which it may reach this many times as often. */
  inside<T>(entity: Local, build: (entity: Node) => T, times = 1): T {
    const { entered, repeats } = this;
    this.entered = [...entered, get(entity)];
    this.repeats *= times;
    const built = build(get(entity));
    this.entered = entered;
    this.repeats = repeats;
    return built;
  }

  /** The arguments and fields of a node that runs `build`'s nodes inside each covered entity. */
  loop(covered: Collection, build: (entity: Node, local: Local) => Node[]): [args: Node[], fields: Loop] {
    const { kind, holder, over } = covered;
    const entity = { type: kind };
    const counted = (member: Node): Node[] => {
      this.spend();
      return build(member, entity);
    };
    return [[holder, ...this.inside(entity, counted, breadthOf(covered))], { kind, entity, over }];
  }

  each(kind: Kind, build: (entity: Node) => Node): Node {
    return make("each", "void", ...this.loop(entitiesOf(this, kind), (entity) => [build(entity)]));
  }

  /** For the enclosing entity of this kind or, from outside one, for each that is covered. */
  enclosingOrEach(kind: Kind, build: (entity: Node) => Node): Node {
    const entity = enclosing(this, kind);
    return entity ? build(entity) : this.each(kind, build);
  }

  value(syntax: Expression): Node {
    this.spend();
    return this.#placed(syntax);
  }

  finite(syntax: Expression): Node {
    return finite(this.value(syntax));
  }

  truth(syntax: Expression): Node {
    if (syntax.type === "quoted") refuseAsCondition(this.symbols, syntax);
    const isLogic = syntax.type === "not" || (syntax.type === "binary" && !"+-*/%^".includes(syntax.operator));
    const node = isLogic ? this.#placed(syntax) : this.finite(syntax);
    return node.type === "truth" ? node : compare(node, "!=", constant(0));
  }

  #placed(syntax: Expression): Node {
    this.depth++;
    const node = this.#check(syntax);
    this.depth--;
    node.at = syntax.at;
    return node;
  }

  #check(syntax: Expression): Node {
    switch (syntax.type) {
      case "number":
        return constant(syntax.value);
      case "name":
        return this.#name(syntax);
      case "column":
        return make("column", "number", [this.entered[0]], { values: syntax.values });
      case "dice":
        return checkDice(this, syntax);
      case "entity":
        refuseTable(this.symbols, syntax.kind);
        throw new FormulaError(
          `this is a whole ${syntax.kind.name}; read one of its values, as in ${syntax.kind.name}[i].NAME`,
          syntax.at,
        );
      case "quoted":
        return readQuoted(this.symbols, syntax);
      case "call": {
        const called = this.symbols.functions.get(syntax.name);
        if (called) return checkCallInFormula(this, called, syntax);
        return this.special?.check(syntax, this) ?? checkCall(this, syntax);
      }
      case "member": {
        const kind = kindNamed(this, syntax.kind);
        const indexed = make("entityAt", kind, [valueOfList(this, syntax.index, listOfKind(kind))]);
        const own = formulaIn([indexed], syntax.field.name);
        if (own) return readFormula(this, own.formula, own.entity, syntax.field.at);
        const { cell, entity } = resolveIn(this, [indexed], syntax.field);
        return read(cell, entity);
      }
      case "negate":
        return math("negate", this.value(syntax.operand));
      case "not":
        return make("not", "truth", [this.truth(syntax.operand)]);
      case "binary":
        return this.#binary(syntax);
    }
  }

  #name(syntax: Name): Node {
    if (this.lets.has(syntax.name)) return readName(this, syntax);
    const special = prefixEntity(this, syntax) ? undefined : this.special?.check(syntax, this);
    if (special) return special;
    const own = formulaNamed(this, syntax);
    return own ? readFormula(this, own.formula, own.entity, syntax.at) : readName(this, syntax);
  }

  #binary({ operator, left, right }: Binary): Node {
    switch (operator) {
      case "and":
        return and(this.truth(left), this.truth(right));
      case "or":
        return choose(this.truth(left), TRUE, this.truth(right));
      case "+":
      case "-":
      case "*":
      case "^":
        return math(operator, this.value(left), this.value(right));
      case "/":
      case "%":
        return math(operator, this.value(left), nonzero(this.value(right)));
      default: {
        const [a, b] = comparands(this, left, right);
        return compare(a, operator, b);
      }
    }
  }
}

/** Dividing by zero fails at once, so that no `min` or `clamp` can hide it. */
function nonzero(divisor: Node): Node {
  return divisor.op === "const" && divisor.value !== 0 ? divisor : make("nonzero", "number", [divisor]);
}
