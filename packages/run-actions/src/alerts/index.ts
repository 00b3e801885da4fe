export { postAlert } from "./post-alert.js";
export { type Alert, alertOfFailure, alertOfStall, toPayload } from "./word-alert.js";
