// Reading and running requests.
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
export { count, DEFAULT_STEPS } from "../request/fields.ts";
export { readNumber, readSeed, seedText } from "../scenario/typed.ts";
