import { code, table } from "./generated-page.js";
import { slugOf } from "./markdown.js";

/** The part of JSON Schema that our documents use. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema | Schema[];
  prefixItems?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

const choicesOf = ({ anyOf, oneOf }: Schema): Schema[] | undefined => anyOf ?? oneOf;

/** A type in words. A named one links to the heading of its name. */
export function typeOf(schema: Schema): string {
  const { $ref, type, items, prefixItems = items, additionalProperties: values } = schema;
  const name = $ref?.split("/").at(-1);
  if (name) return `[${name}](#${slugOf(name)})`;
  const literals = "const" in schema ? [schema.const] : schema.enum;
  if (literals) return literals.map((value) => code(String(value))).join(", ");
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeOf))].join(" or ");
  const describe = (each: string): string => {
    if (each === "array" && Array.isArray(prefixItems)) return `(${prefixItems.map(typeOf).join("; ")})`;
    if (each === "array" && items) return `list of ${typeOf(items as Schema)}`;
    return each === "object" && typeof values === "object" && typeOf(values) !== "any"
      ? `map of ${typeOf(values)}`
      : each;
  };
  return [type ?? "any"].flat().map(describe).join(" or ");
}

/** The fields of an object, and of the unnamed objects in it, by their paths. */
function fieldRows(schema: Schema, path: string): string[][] {
  const { items, properties = {}, required = [], additionalProperties: values } = schema;
  const choices = choicesOf(schema);
  if (choices)
    return [
      ...new Map(choices.flatMap((each) => fieldRows(each, path)).map((row) => [row.join(), row])).values(),
    ];
  if (items) return Array.isArray(items) ? [] : fieldRows(items, `${path}[]`);
  if (typeof values === "object" && !schema.properties) return fieldRows(values, `${path}.*`);
  const fields = Object.entries(properties);
  const pathOf = (key: string) => (path ? `${path}.${key}` : key);
  // A map with a fixed set of keys would repeat one row for each.
  const shapes = new Set(fields.map(([, field]) => JSON.stringify(field)));
  if (fields[0] && fields.length > 3 && shapes.size === 1 && required.length === 0) {
    const keys = fields.map(([key]) => code(key)).join(", ");
    const [[, field]] = fields;
    return [[code(pathOf("*")), typeOf(field), `Keys: ${keys}.`], ...fieldRows(field, pathOf("*"))];
  }
  return fields.flatMap(([key, field]) => [
    [code(pathOf(key) + (required.includes(key) ? "" : "?")), typeOf(field), field.description ?? ""],
    ...fieldRows(field, pathOf(key)),
  ]);
}

/** A schema's description, then a table of its fields or, if it has none, its type. */
export function schemaBlocks(schema: Schema): string[] {
  const rows = fieldRows(schema, "");
  const body = rows.length > 0 ? table(["Field", "Type", "Meaning"], rows) : typeOf(schema);
  return schema.description ? [schema.description, body] : [body];
}
