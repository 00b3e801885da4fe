// Apart from the queries, since zod is slow to load.
export * from "./query/schemas/answers.js";
export { fromText } from "./query/schemas/from-text.js";
export * from "./query/schemas/inputs.js";
