import XmlBuilder from "fast-xml-builder";
import { describeRunError } from "../../report/errors.ts";
import { failsCheck, gateLine } from "../../report/gates.ts";
import { printable } from "../../scenario/problem.ts";
import type { Checked } from "./check.ts";

/** One suite for each scenario and one case for each gate. Runs that ended in `error` add a case of their own. */
export function junitReport(checked: readonly Checked[], strict: boolean): string {
  const testsuite = checked.map(({ source, result }) => {
    const classname = printable(source);
    const gates = result.gates.map((gate) => ({
      "@_name": printable(gate.id),
      "@_classname": classname,
      ...(gate.withinNoise && { properties: { property: { "@_name": "withinNoise", "@_value": "true" } } }),
      ...(failsCheck(gate, strict)
        ? { failure: { "@_message": gateLine(gate), "@_type": gate.level } }
        : { "system-out": gateLine(gate) }),
    }));
    const errors = result.errors.map((error) => ({
      "@_name": `run ${error.run} ends without error`,
      "@_classname": classname,
      error: { "@_message": error.message, "#text": describeRunError(error) },
    }));
    return {
      "@_name": printable(result.scenario.name),
      "@_tests": gates.length + errors.length,
      "@_failures": gates.filter((gate) => "failure" in gate).length,
      "@_errors": errors.length,
      testcase: [...gates, ...errors],
    };
  });
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder.build({ "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" }, testsuites: { testsuite } });
}
