// What src/node/prepared.ts reads. Vite runs this, since the parser and the schema are TypeScript.
import { nationSchema } from "../src/models/nation/schema.ts";
import { isCardFile, PRESETS } from "../src/presets.ts";
import { readLayer } from "../src/scenario/layer.ts";

async function prepare([name, read]) {
  const { data } = await readLayer(name, await read());
  return [`${name}.json`, JSON.stringify({ ...data, cards: nationSchema.shape.cards.parse(data.cards) })];
}

export const files = await Promise.all([...PRESETS].filter(([name]) => isCardFile(name)).map(prepare));
