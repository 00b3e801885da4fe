export { type ActionFlags, type ActionPlan, ActionsError, planActions, STOP_ON } from "./plan-actions.js";
