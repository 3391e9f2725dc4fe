// An asc transform that describes the core's records, enums and constants, so the host types none of them twice.
import { CommonFlags, DecoratorFlags, ElementKind } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

export default class LayoutTransform extends Transform {
  afterCompile(module) {
    const declarations = new Map();
    const declare = (name, value) => {
      if (declarations.has(name)) throw new Error(`Two of the core's declarations are called ${name}`);
      declarations.set(name, `export const ${name} = ${JSON.stringify(value)} as const;`);
    };
    const numberOf = (element) =>
      element.is(CommonFlags.Inlined)
        ? inlinedValue(element)
        : this.binaryen.getExpressionInfo(this.binaryen.getGlobalInfo(module.getGlobal(element.internalName)).init)
            .value;

    for (const element of this.program.elementsByName.values()) {
      if (!element.internalName.startsWith("assembly/") || !element.is(CommonFlags.Export)) continue;
      if (element.kind === ElementKind.Enum) {
        declare(element.name, Object.fromEntries([...element.members].map(([name, value]) => [name, numberOf(value)])));
      } else if (element.kind === ElementKind.Global && /^[A-Z_]+$/.test(element.name)) {
        declare(element.name, numberOf(element));
      } else if (element.hasDecorator(DecoratorFlags.Unmanaged) && element.instances?.has("")) {
        declare(element.name, recordOf(element.instances.get("")));
      }
    }
    return this.writeFile("src/generated/layout.ts", `${[...declarations.values()].join("\n")}\n`, this.baseDir);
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
    const type = field.type.isReference ? "i32" : `${field.type}`;
    fields[name] = { offset: field.memoryOffset, type: ["f64", "u64", "bool"].includes(type) ? type : "i32" };
  }
  return { size: Math.ceil(instance.nextMemoryOffset / 8) * 8, fields };
}
