import { join } from "node:path";
import {
  API,
  ModifierFlags,
  type Symbol as Named,
  type Signature,
  SymbolFlags,
  type Type,
  TypeFlags,
  type UnionType,
} from "typescript/sync";
import type { Facts, Part, Shape } from "./shapes.ts";

// The package's exports, as the compiler sees them. A type that is exported is listed once, by its name. Any other is
// spelt out where it is used, so that its name is no part of the promise.

const isOurs = (symbol: Named | undefined): boolean =>
  symbol?.declarations.some(({ path }) => !path.includes("/node_modules/")) ?? false;

export function describeExports(root: string, facts: Facts): void {
  const api = new API({ cwd: root });
  try {
    const entry = join(root, "src/index.ts");
    const { options } = api.parseConfigFile(join(root, "tsconfig.json"));
    const { checker } = api.createProgram([entry], options).getProject();
    const exported = checker.getExportsOfModule(checker.getSymbolOfSourceFile(entry) as Named).map((symbol) => ({
      name: symbol.name,
      symbol: symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    }));
    const types = exported.filter(({ symbol }) => symbol.flags & SymbolFlags.Type && isOurs(symbol));
    const unions = types
      .map(({ symbol }) => checker.getDeclaredTypeOfSymbol(symbol))
      .filter((one) => one.isUnionType());
    const within = new Set<Type>();
    const known = new Map<Type, Shape[]>();

    const named = ({ name, symbol }: (typeof exported)[number]): Required<Shape>["named"] => ({
      subject: `type ${name}`,
      shapes: () => speltOut(checker.getDeclaredTypeOfSymbol(symbol)),
    });
    const argumentsOf = (given: readonly Type[]): Part[] =>
      given.map((type, at) => ({ step: `<${at + 1}>`, shapes: shapesOf(type) }));
    const typeArgumentsOf = (type: Type): readonly Type[] =>
      type.isTypeReference()
        ? checker.getTypeArguments(type).filter((one) => !(one.isTypeParameter() && one.isThisType))
        : [];

    function partsOfCall(signature: Signature, prefix: string): Part[] {
      const parameters = signature.getParameters();
      const given = parameters.map((parameter, at): Part => {
        const isRest = signature.hasRestParameter && at === parameters.length - 1;
        const declared = parameter.valueDeclaration?.resolve() as { questionToken?: object; initializer?: object };
        const isOptional = isRest || Boolean(declared?.questionToken ?? declared?.initializer);
        // One that is destructured has no name.
        const name = parameter.name.startsWith("__") ? "" : ` ${isRest ? "..." : ""}${parameter.name}`;
        const shapes = shapesOf(checker.getTypeOfSymbol(parameter));
        return {
          step: `${prefix}(${at + 1}${name})`,
          shapes: isOptional ? shapes.filter(({ is }) => is !== "undefined") : shapes,
          presence: isOptional ? "optional" : "required",
          isArgument: true,
        };
      });
      return [...given, { step: `${prefix}()`, shapes: shapesOf(signature.getReturnType()) }];
    }

    function isPublic({ name, valueDeclaration }: Named): boolean {
      const { modifierFlags = 0 } = (valueDeclaration?.resolve() ?? {}) as { modifierFlags?: number };
      return !/^(?:__[@#]|#|prototype$)/.test(name) && !(modifierFlags & ModifierFlags.NonPublicAccessibilityModifier);
    }

    function objectOf(type: Type): Shape {
      const calls = [
        ...type.getCallSignatures().flatMap((one) => partsOfCall(one, "")),
        ...type.getConstructSignatures().flatMap((one) => partsOfCall(one, " new")),
      ];
      // What a class inherits from the language is left out.
      const own = type.getProperties().filter((one) => (isOurs(one) || !one.declarations.length) && isPublic(one));
      const fields = own.map((field): Part => {
        const isOptional = Boolean(field.flags & SymbolFlags.Optional);
        const shapes = shapesOf(checker.getTypeOfSymbol(field));
        return {
          step: `.${field.name}`,
          shapes: isOptional ? shapes.filter(({ is }) => is !== "undefined") : shapes,
          presence: isOptional ? "optional" : "required",
        };
      });
      const others = type.getIndexInfos().map(({ valueType }) => ({ step: ".*", shapes: shapesOf(valueType) }));
      return { is: calls.length > 0 ? "function" : "object", parts: [...calls, ...fields, ...others] };
    }

    /** The compiler flattens unions, so an exported one inside another is found again by its members. */
    function membersOf(union: UnionType): readonly Type[] {
      let members = union.getTypes();
      for (const inner of unions.filter((one) => one !== union)) {
        const own = inner.getTypes();
        if (own.every((one) => members.includes(one)))
          members = [inner, ...members.filter((one) => !own.includes(one))];
      }
      return members;
    }

    function speltOut(type: Type): Shape[] {
      if (type.isUnionType()) {
        const members = membersOf(type);
        if (members.some((one) => within.has(one) && !one.isUnionType())) return [{ is: "as above" }];
        const shapes = members.flatMap(shapesOf);
        const isBoolean = ["true", "false"].every((value) => shapes.some(({ is }) => is === value));
        return isBoolean ? [{ is: "boolean" }, ...shapes.filter(({ is }) => !/^(?:true|false)$/.test(is))] : shapes;
      }
      if (type.isTypeParameter()) {
        const bound = type.getConstraint();
        return bound ? shapesOf(bound) : [{ is: "a type parameter" }];
      }
      if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection))) return [{ is: checker.typeToString(type) }];
      if (checker.isArrayType(type)) {
        return [{ is: "array", parts: [{ step: "[]", shapes: shapesOf(typeArgumentsOf(type)[0] as Type) }] }];
      }
      if (checker.isTupleType(type)) {
        const parts = typeArgumentsOf(type).map((item, at) => ({ step: `[${at}]`, shapes: shapesOf(item) }));
        return [{ is: "tuple", parts }];
      }
      const symbol = type.getSymbol();
      if (!symbol || isOurs(symbol) || symbol.name.startsWith("__")) return [objectOf(type)];
      // Zod's later arguments are its own working.
      const given = typeArgumentsOf(type).slice(0, symbol.name.startsWith("Zod") ? 1 : undefined);
      return [{ is: symbol.name, parts: argumentsOf(given) }];
    }

    function shapesOf(type: Type): Shape[] {
      const kept = known.get(type);
      if (kept) return kept;
      const [alias, own] = [type.getAliasSymbol(), type.getSymbol()];
      const isClassItself = own && own.flags & SymbolFlags.Class && type.getConstructSignatures().length > 0;
      const found = !isClassItself && types.find(({ symbol }) => symbol === alias || symbol === own);
      if (within.has(type) || (alias?.name === "Json" && isOurs(alias))) {
        return [{ is: alias?.name === "Json" ? "JSON" : "as above" }];
      }
      within.add(type);
      const given = found && (found.symbol === alias ? type.getAliasTypeArguments() : typeArgumentsOf(type));
      const shapes = found
        ? [{ is: found.name, named: named(found), parts: argumentsOf(given || []) }]
        : speltOut(type);
      within.delete(type);
      if (!JSON.stringify(shapes).includes('"as above"')) known.set(type, shapes);
      return shapes;
    }

    for (const one of types) facts.list(named(one), "got");
    for (const { name, symbol } of exported.filter(({ symbol }) => symbol.flags & SymbolFlags.Value)) {
      const shapes = isOurs(symbol) ? shapesOf(checker.getTypeOfSymbol(symbol)) : [{ is: "from a dependency" }];
      facts.describe(`export ${name}`, shapes, "got");
    }
  } finally {
    api.close();
  }
}
