export { csvChunks, RUNS_CSV_HEADER, runCsvChunks } from "./query/csv-chunks.js";
