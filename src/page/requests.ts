// Reading and running requests.
export { maxRunsOf, type RunRequest, run } from "../analysis/run/command.ts";
export { solve } from "../analysis/solve/command.ts";
export {
  BATCH_FIELDS,
  type Command,
  type Field,
  flagOf,
  type Naming,
  type Outcome,
  readField,
  readRequest,
  runRequest,
  type Surface,
} from "../request/command.ts";
export { count } from "../request/fields.ts";
export { DEFAULT_STEPS } from "../request/vary.ts";
export { readNumber, readSeed, seedText } from "../scenario/typed.ts";
