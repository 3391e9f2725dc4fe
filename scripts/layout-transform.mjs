// An asc transform that describes the core's records, enums and constants, so the host types none of them twice.
import { CommonFlags, DecoratorFlags, ElementKind } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

export default class LayoutTransform extends Transform {
  afterCompile(module) {
    const declarations = new Map();
    const declare = ({ name, internalName }, value) => {
      if (declarations.has(name)) throw new Error(`Two of the core's declarations are called ${name}`);
      const part = internalName.split("/")[1];
      declarations.set(name, { part, text: `export const ${name} = ${JSON.stringify(value)} as const;\n` });
    };
    const numberOf = (element) =>
      element.is(CommonFlags.Inlined)
        ? inlinedValue(element)
        : this.binaryen.getExpressionInfo(this.binaryen.getGlobalInfo(module.getGlobal(element.internalName)).init)
            .value;

    for (const element of this.program.elementsByName.values()) {
      if (!element.internalName.startsWith("assembly/") || !element.is(CommonFlags.Export)) continue;
      if (element.kind === ElementKind.Enum) {
        declare(element, Object.fromEntries([...element.members].map(([name, value]) => [name, numberOf(value)])));
      } else if (element.kind === ElementKind.Global && /^[A-Z_]+$/.test(element.name)) {
        declare(element, numberOf(element));
      } else if (element.hasDecorator(DecoratorFlags.Unmanaged) && element.instances?.has("")) {
        declare(element, recordOf(element.instances.get("")));
      }
    }
    return this.writeParts([...declarations.values()]);
  }

  /** One module for each folder of the core, so that a page loads only the models that it plays. */
  async writeParts(declarations) {
    const write = (name, lines) => this.writeFile(`src/generated/${name}.ts`, lines.join(""), this.baseDir);
    const parts = [...new Set(declarations.map(({ part }) => part))];
    for (const part of parts) {
      const own = declarations.filter((declaration) => declaration.part === part);
      await write(
        `layout/${part}`,
        own.map(({ text }) => text),
      );
    }
    await write(
      "layout",
      parts.map((part) => `export * from "./layout/${part}.ts";\n`),
    );
  }
}

function inlinedValue(element) {
  return element.constantIntegerValue ? i64_low(element.constantIntegerValue) : element.constantFloatValue;
}

function recordOf(instance) {
  const fields = {};
  for (const [name, member] of instance.members) {
    const field = member.instance;
    if (!field?.isField) continue;
    // A vector holds one f64 for each of two records that lie side by side.
    const type = field.type.isReference ? "i32" : `${field.type}`.replace("v128", "f64");
    fields[name] = { offset: field.memoryOffset, type: ["f64", "u64", "bool"].includes(type) ? type : "i32" };
  }
  return { size: Math.ceil(instance.nextMemoryOffset / 8) * 8, fields };
}
