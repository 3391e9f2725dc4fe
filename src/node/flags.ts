// A request's fields as flags.
import { type Command as Commander, InvalidArgumentError } from "commander";
import {
  BATCH_FIELDS,
  type BatchRequest,
  type Field,
  flagOf,
  type Naming,
  readField,
  readRequest,
  type Signature,
} from "../request/command.ts";
import { list, text } from "../request/fields.ts";
import { seedIn } from "../scenario/typed.ts";

export interface ScenarioFlags {
  with?: string[];
  variant?: string;
  set?: string[];
  runs?: number;
  seed?: string;
  lang?: string;
  json?: boolean;
}

export interface BatchFlags extends ScenarioFlags {
  jobs?: number;
  queue?: string;
}

export const asFlag: Naming = (_option, flag) => `--${flag}`;

/** A forgotten value would otherwise swallow the next flag. */
export function givenValue(typed: string): string {
  if (typed === "" || typed.startsWith("--")) throw new InvalidArgumentError("Its value is missing.");
  return typed;
}

/** A flag that may be repeated keeps its texts, which are read together with the rest of the request. */
export function withFields(command: Commander, fields: Record<string, Field<unknown>>): Commander {
  for (const [option, field] of Object.entries(fields)) {
    const { placeholder, help, repeats } = field;
    const flag = `--${flagOf(option, field)}`;
    const parse = (typed: string, earlier: unknown): unknown => {
      if (repeats === "adds") return [...((earlier as string[]) ?? []), givenValue(typed)];
      if (repeats === "refused" && earlier !== undefined)
        throw new InvalidArgumentError("This command takes only one.");
      return readField(field, givenValue(typed), flag);
    };
    if (placeholder === undefined) command.option(flag, help);
    else command.option(`${flag} <${placeholder}>`, repeats === "adds" ? `${help}; repeatable` : help, parse);
  }
  return command;
}

export function withScenarioFlags(command: Commander, playsRuns = true): Commander {
  const seed: Field<unknown> = { ...BATCH_FIELDS.seed, read: (typed) => seedIn(`${typed}`) };
  return withFields(command, {
    ...(playsRuns && { runs: BATCH_FIELDS.runs, seed }),
    with: { ...list(text("scenario")), help: "merge an overlay" },
    variant: { ...text("id"), repeats: "refused", help: "apply one of its [variants], after --with" },
    set: { ...list(text("path=value")), help: "set one key" },
  }).option("--json", "print JSON");
}

/** With its own flags, and those of every command that plays runs. */
export function addCommand<Request>(program: Commander, command: Signature<Request>): Commander {
  const added = program.command(`${command.name} ${command.operands}`).description(command.summary);
  const queue = { ...text("url"), help: "play on the workers of this Redis or Valkey server" };
  return withFields(withScenarioFlags(withFields(added, command.fields), !command.playsNoRuns), {
    ...(!command.playsNoRuns && { jobs: BATCH_FIELDS.jobs, queue }),
    lang: { ...text("code"), help: "the language of the scenario's own text (default: en)" },
  });
}

export function requestIn<Request>(command: Signature<Request>, flags: BatchFlags): Request & BatchRequest {
  const fields: Record<string, Field<unknown>> = { ...(!command.playsNoRuns && BATCH_FIELDS), ...command.fields };
  const given = Object.entries(fields).map(([option, { flag = option }]) => [option, flags[flag as keyof BatchFlags]]);
  return readRequest(command, Object.fromEntries(given), asFlag);
}
