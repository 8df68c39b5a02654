import { z } from "zod";
import type { Part, Shape, Way } from "./shapes.ts";

type Schema = z.core.JSONSchema.JSONSchema;

const LIMITS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "format",
  "pattern",
] as const;

/** Zod gives every integer bounds, and every format a pattern, which are its own affair. */
const limitsOf = (schema: Schema): string[] =>
  LIMITS.filter((key) => schema[key] !== undefined && Math.abs(Number(schema[key])) !== Number.MAX_SAFE_INTEGER)
    .filter((key) => key !== "pattern" || !schema.format)
    .map((key) => `${key} ${schema[key]}`);

export function shapesOfJsonSchema(root: Schema): Shape[] {
  const within = new Set<string>();

  function referred(reference: string): Shape[] {
    const name = reference.split("/").at(-1) as string;
    const schema = (root.$defs ?? (root.definitions as Schema["$defs"]))?.[name] ?? root;
    const isNamed = schema !== root && !name.startsWith("__schema");
    if (isNamed) return [{ is: name, named: { subject: `shape ${name}`, shapes: () => shapesOf(schema) } }];
    if (within.has(name)) return [{ is: "as above" }];
    within.add(name);
    const shapes = shapesOf(schema);
    within.delete(name);
    const isJson = ["string", "number", "boolean", "null", "array", "object"].every((type) =>
      shapes.some(({ is }) => is === type),
    );
    return isJson ? [{ is: "anything" }] : shapes;
  }

  function partsOf({ properties = {}, required = [], items, prefixItems = [], ...rest }: Schema): Part[] {
    const { additionalProperties: others } = rest;
    return [
      ...Object.entries(properties).map(
        ([key, schema]): Part => ({
          step: `.${key}`,
          shapes: shapesOf(schema),
          presence: required.includes(key) ? "required" : "optional",
        }),
      ),
      ...(others ? [{ step: ".*", shapes: shapesOf(others) }] : []),
      ...(Array.isArray(items) ? items : prefixItems).map((item, at) => ({ step: `[${at}]`, shapes: shapesOf(item) })),
      ...(items && !Array.isArray(items) ? [{ step: "[]", shapes: shapesOf(items) }] : []),
    ];
  }

  function alternativesOf(schema: Schema): Shape[] {
    if (schema.$ref) return referred(schema.$ref);
    const several = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (several) return several.flatMap(shapesOf);
    const values = "const" in schema ? [schema.const] : schema.enum;
    if (values) return values.map((value) => ({ is: JSON.stringify(value) }));
    return [schema.type ?? "anything"].flat().map((is) => ({ is, limits: limitsOf(schema), parts: partsOf(schema) }));
  }

  function shapesOf(schema: Schema | boolean): Shape[] {
    if (typeof schema === "boolean") return [{ is: schema ? "anything" : "nothing" }];
    // An object's defaults are listed with its fields.
    const usual = /^\{/.test(JSON.stringify(schema.default) ?? "") ? undefined : JSON.stringify(schema.default);
    return alternativesOf(schema).map((shape) => ({ usual, ...shape }));
  }

  return shapesOf(root);
}

export const shapesOfSchema = (schema: z.ZodType, way: Way): Shape[] =>
  shapesOfJsonSchema(z.toJSONSchema(schema, { io: way === "given" ? "input" : "output", unrepresentable: "any" }));
