import { replay } from "../support/lab.ts";

export const nation = (body) => ({ name: "test.json", text: JSON.stringify({ format: 1, model: "nation", ...body }) });

/** One run of a bare nation for this many days. */
export const govern = (days, body, options) => replay(nation({ ...body, term: { days, ...body.term } }), options);

export const lastDay = async (days, body) => (await govern(days, body)).frames.at(-1);

/** The share of a gap that this many days close, under a time constant. */
export const closed = (days, constant) => 1 - (1 - 1 / constant) ** days;
