// Compiles a statement list.

import type { Line } from "./blocks.ts";
import { finiteNumber, number, truth } from "./compile.ts";
import { coverage, forEach, inScopeOf, kindNamed, unlessNone } from "./entities.ts";
import type { Expression } from "./expression.ts";
import { symbolNamed } from "./functions/queries.ts";
import { compileLiteral, isLiteral, isPlainPlace } from "./literals.ts";
import { indexCode, type Routine } from "./routine.ts";
import type { Action, Command, Opener } from "./statement.ts";
import { DROPPED } from "./symbols.ts";
import { both, type Code, F64, f64, I32, i32, loopWhile, when } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";
import { compileAssignment } from "./writes.ts";

/** What a list makes of each assignment or command. Lets, conditions and blocks are the same in all. */
export type Perform = (routine: Routine, action: Action) => Code;

const perform: Perform = (routine, action) =>
  action.type === "assign" ? compileAssignment(routine, action, false) : compileCommand(routine, action);

export function compileList(routine: Routine, lines: readonly Line[], act: Perform = perform): Code {
  const stem = routine.label;

  function block(body: readonly Line[]): Code {
    return routine.scoped(() => {
      routine.lets = new Map(routine.lets);
      return body.map(line);
    });
  }

  function line(current: Line): Code {
    const { statement, path, text } = current;
    if (act === perform && isLiteral(statement) && isPlainPlace(routine))
      return compileLiteral(routine, current, statement);
    const at = (build: () => Code): Code =>
      routine.at(
        path,
        text,
        () => {
          routine.label = `${stem}:${targetOf(current)}`;
          return build();
        },
        [],
      );

    if (statement.type === "let") {
      const local = routine.local(F64);
      const code = at(() => local.set(finiteNumber(routine, statement.value)));
      routine.lets.set(statement.name.name, local);
      return code;
    }
    if (statement.type === "if" || statement.type === "else") {
      const { condition } = statement;
      if (!condition) return block(current.body);
      const holds = at(() => truth(routine, condition));
      return routine.sometimes(() => when(holds, block(current.body), current.otherwise && line(current.otherwise)));
    }
    if (statement.type === "repeat" || statement.type === "each" || statement.type === "with") {
      return at(() => compileLoop(routine, statement, () => block(current.body)));
    }
    if (statement.type === "end") return [];
    const { condition } = statement;
    return at(() => {
      if (!condition) return act(routine, statement);
      const action = routine.sometimes(() => act(routine, statement));
      return when(truth(routine, condition), action);
    });
  }

  return block(lines);
}

/** What a line's draws are labelled by, so that a line about something else moves none of them. */
function targetOf({ statement, body }: Line): string {
  if (statement.type === "let") return `let ${statement.name.name}`;
  if ("id" in statement) return `${statement.type} ${statement.id.name}`;
  if (statement.type !== "assign") return `${statement.type} ${body.length > 0 ? targetOf(body[0]) : ""}`;
  const { target } = statement;
  return target.type === "name" ? target.name : `${target.kind.name}.${target.field.name}`;
}

function compileLoop(routine: Routine, opener: Exclude<Opener, { type: "if" }>, body: () => Code): Code {
  if (opener.type === "repeat") return repeat(routine, opener.count, body, opener.condition);
  const kind = kindNamed(routine, opener.kind);
  if (opener.type === "each") return forEach(routine, coverage(routine, kind), body);

  return unlessNone(routine, kind, number(routine, opener.index), (frame) => {
    routine.frames = [...routine.frames, frame];
    return body();
  });
}

function repeat(routine: Routine, count: number, body: () => Code, condition?: Expression): Code {
  return routine.scoped(() => {
    const pass = routine.local(I32);
    routine.multiply(count, pass.get);
    routine.repeats *= count;
    routine.spend();
    const remains = i32.lt(pass.get, i32.const(count));
    const goesOn = condition ? both(remains, truth(routine, condition)) : remains;
    return [pass.set(i32.const(0)), loopWhile(goesOn, [body(), pass.set(i32.add(pass.get, i32.const(1)))])];
  });
}

function compileCommand(routine: Routine, { type, id, delay }: Command): Code {
  const { cards, incidents, deals } = routine.unit.symbols;
  if (type === "deal") {
    const card = symbolNamed(cards, "card", id);
    deals.push({ card: id.name, by: routine.path });
    const ticks = delay ? finiteNumber(routine, delay) : f64.const(0);
    return card === DROPPED ? [] : [routine.takeBlame(), callCore("dealCard", i32.const(card.record), ticks)];
  }

  const incident = symbolNamed(incidents, "incident", id);
  const ticks = routine.local(F64);
  const setTicks = delay ? ticks.set(finiteNumber(routine, delay)) : [];
  if (incident === DROPPED) return [];
  const requests = inScopeOf(routine, incident.kind, (entity) => {
    const subject = [i32.const(incident.record), indexCode(entity)];
    if (delay) return callCore("requestStartIn", subject, ticks.get);
    return callCore(type === "start" ? "requestStart" : "requestResolve", subject);
  });
  return [setTicks, routine.takeBlame(), requests];
}
