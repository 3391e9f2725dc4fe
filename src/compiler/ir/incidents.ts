// Reads an incident's formulas back from its record.
import { Incident } from "../../generated/layout.ts";
import type { IncidentSymbol } from "./symbols.ts";

export type FormulaName = "duration" | "until" | "cooldown" | "onStart" | "whileActive" | "onTick" | "onResolve";

/** Its place in the function table, or 0. */
export const formulaOf = ({ record }: IncidentSymbol, name: FormulaName): number =>
  record.plus(Incident.fields[name].offset).integer;
