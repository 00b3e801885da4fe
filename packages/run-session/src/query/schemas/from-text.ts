import { z } from "zod";

const FLAGS = new Map([
  ...["true", "1", ""].map((text) => [text, true] as const),
  ...["false", "0"].map((text) => [text, false] as const),
]);

function convert(field: z.core.$ZodType, texts: readonly string[]): unknown {
  if (field instanceof z.ZodOptional) return convert(field.unwrap(), texts);
  if (field instanceof z.ZodArray) return texts;
  const text = texts.at(-1) ?? "";
  if (field instanceof z.ZodBoolean) return FLAGS.get(text.toLowerCase()) ?? text;
  if (field instanceof z.ZodString) return text;
  // `from=&to=` leaves them out.
  if (text.trim() === "") return undefined;
  return field instanceof z.ZodNumber ? Number(text) : text;
}

/** The values of a query string, as the types that an object's schema asks for. */
export function fromText(schema: z.ZodType, texts: Readonly<Record<string, readonly string[]>>): object {
  const fields = schema instanceof z.ZodObject ? Object.entries(schema.shape) : [];
  return Object.fromEntries(
    fields.flatMap(([name, field]) => (texts[name] ? [[name, convert(field, texts[name])]] : [])),
  );
}
