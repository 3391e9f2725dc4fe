// Vite runs this, since the schemas are TypeScript.
import { jsonSchema } from "../src/models/json-schema.ts";

export const files = [["schema.json", `${JSON.stringify(await jsonSchema())}\n`]];
