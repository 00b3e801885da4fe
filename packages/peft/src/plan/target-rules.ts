import type { AdapterConfig } from "../config/adapter-config.js";
import type { PeftVersion } from "../config/peft-version.js";
import { lastSegment, parentName, suffixes } from "../dotted-name.js";
import type { ModelModule, ModelShapes } from "../model/model-shapes.js";
import { error, type LoraProblem, warning } from "../problem.js";
import type { ConfigPatterns } from "../regex/config-patterns.js";
import { listed, quote } from "../wording.js";
import { expertProblems, MLP_NAME, meansExperts } from "./expert-rules.js";
import { explainDeadEntry } from "./explain-dead-entry.js";
import { savedModuleTest } from "./extra-trainables.js";
import { FAMILY_NAMES } from "./known-names.js";
import { linearNames, type Matches } from "./match-targets.js";
import { hybridProblems } from "./mixer-rules.js";
import { asList, isAllLinear } from "./module-filter.js";
import { rewrittenNames, splitsStrings } from "./rewrite-expert-targets.js";
import {
  hasWrongForm,
  isSplitString,
  MAX_REPORTED_ENTRIES,
  namesInString,
  suspectNames,
} from "./target-form-rules.js";

interface Context {
  written: AdapterConfig;
  matches: Matches;
  model: ModelShapes;
  peft: PeftVersion;
  patterns: ConfigPatterns;
}

const namesOf = (items: readonly { name: string }[]) => items.map(({ name }) => name);
const reachedBy = (items: readonly { name: string }[]) => new Set(namesOf(items).flatMap(suffixes));

/** Where several families' names for the same weights are packed into one Linear. */
const PACKED = [
  [/^[qkv]_proj$/, /^(qkv_proj|query_key_value|c_attn|W_pack|[Ww]qkv|q_[ab]_proj|kv_[ab]_proj\w*)$/],
  [/^(gate|up)_proj$/, /^gate_up_proj$/],
  [/^(qkv_proj|query_key_value|c_attn)$/, /^[qkv]_proj$/],
  [/^gate_up_proj$/, /^(gate|up)_proj$/],
] as const;

/** Whether the block that a name is for, attention or MLP, has LoRA on all its Linears under other names. */
function isCovered(entry: string, { matches, model }: Context): boolean {
  const isMlp = (name: string) => MLP_NAME.test(name) || /fc|4h/.test(name);
  const alike = matches.modules.filter(
    ({ name }) => FAMILY_NAMES.has(lastSegment(name)) && isMlp(lastSegment(name)) === isMlp(entry),
  );
  const [blocks, adapted] = [new Set(namesOf(alike).map(parentName)), new Set(matches.modules)];
  const isLeftOut = (module: ModelModule) =>
    module.kind === "linear" && blocks.has(parentName(module.name)) && !adapted.has(module);
  return blocks.size > 0 && !model.modules.some(isLeftOut);
}

function otherFamilyProblem(foreign: string[], context: Context): LoraProblem {
  const { matches, model } = context;
  if (foreign.every((entry) => isCovered(entry, context))) {
    const message = `${model.modelType ?? "This model"} has no ${listed(foreign)}. The other targets cover those blocks.`;
    return warning("other-family-names", "target_modules", message, `Remove ${listed(foreign)}.`);
  }
  const own = linearNames(model);
  const meant = own.filter((name) => PACKED.some(([a, b]) => b.test(name) && foreign.some((e) => a.test(e))));
  const trained = namesOf([...matches.modules, ...matches.parameters]).map(lastSegment);
  const result = trained.length > 0 ? `only ${listed(trained)} will train` : "nothing will train";
  const hint = meant.length > 0 ? ` Did you mean ${meant.map(quote).join(", ")}?` : "";
  const message = `${model.modelType ?? "This model"} has no ${listed(foreign)}, so ${result}.${hint}`;
  return error("other-family-names", "target_modules", message, `Use this family's names: ${listed(own)}.`);
}

function deadModuleProblems(entries: string[], dead: string[], context: Context): LoraProblem[] {
  const { model } = context;
  if (isSplitString(entries)) return [];
  const exists = reachedBy(model.modules);
  const unexplained = dead.filter(
    (entry) => !hasWrongForm(entry) && (exists.has(entry) || !meansExperts(entry, model)),
  );
  const foreign = unexplained.filter((entry) => FAMILY_NAMES.has(entry) && !exists.has(entry));
  const targetable = namesOf(model.modules.filter(({ kind }) => kind !== "other"));
  const problems = unexplained
    .filter((entry) => !foreign.includes(entry))
    .slice(0, MAX_REPORTED_ENTRIES)
    .map((entry) => {
      const field = `target_modules[${entries.indexOf(entry)}]`;
      if (!exists.has(entry)) {
        const { message, fix } = explainDeadEntry(entry, targetable, "module");
        return error("unmatched-target", field, message, fix);
      }
      const message = `${quote(entry)} gets no LoRA: exclude_modules, modules_to_save or layers_to_transform rules out all its matches.`;
      return warning("unmatched-target", field, message, "Remove the entry, or the rule that excludes it.");
    });
  return foreign.length > 0 ? [otherFamilyProblem(foreign, context), ...problems] : problems;
}

function stringProblems(targets: string, { matches, model, peft }: Context): LoraProblem[] {
  if (splitsStrings(model, peft)) {
    const message = `On ${model.modelType}, PEFT ${peft.version} breaks a string target into its characters.`;
    return [error("split-string", "target_modules", message, "List the targets by name, or use PEFT 0.20.")];
  }
  if (isAllLinear(targets)) return [];
  const exists = reachedBy(model.modules);
  const empty = matches.modules.length + matches.parameters.length === 0;
  const reworded = empty ? namesInString(targets, exists) : [];
  return reworded.length > 0 ? reworded : suspectNames(targets, (name) => exists.has(name));
}

/** Entries of the fields that only adjust the targets. PEFT is silent about these too. */
function idleEntryProblems({ written, matches, model, patterns }: Context): LoraProblem[] {
  const all = namesOf(model.modules);
  const adapted = namesOf([...matches.modules, ...matches.parameters]);
  const problems: LoraProblem[] = [];
  const report = (
    field: string,
    entries: string[],
    names: string[],
    noun: string,
    isUsed: (entry: string) => boolean,
  ) => {
    for (const entry of entries.slice(0, MAX_REPORTED_ENTRIES).filter((one) => !isUsed(one))) {
      const { message, fix } = explainDeadEntry(entry, names, noun);
      problems.push(warning("unmatched-target", field, message, fix));
    }
  };
  const { exclude_modules: excluded } = written;
  if (Array.isArray(excluded)) {
    const exists = reachedBy(model.modules);
    report("exclude_modules", excluded, all, "module", (entry) => exists.has(entry) || hasWrongForm(entry));
  } else if (excluded) {
    report("exclude_modules", [excluded], all, "whole name", () =>
      all.some(patterns.whole("exclude_modules", excluded)),
    );
  }
  const saved = (written.modules_to_save ?? []).filter(
    (entry) => entry !== "classifier" && entry !== "score",
  );
  report("modules_to_save", saved, all, "module", (entry) => all.some(savedModuleTest([entry])));
  for (const field of adapted.length > 0 ? (["rank_pattern", "alpha_pattern"] as const) : []) {
    report(field, Object.keys(written[field]), adapted, "target", (key) =>
      adapted.some(patterns.tail(field, key)),
    );
  }
  const numbers = new Set(all.map(lastSegment));
  const beyond = asList(written.layers_to_transform).filter((layer) => !numbers.has(String(layer)));
  if (beyond.length > 0) {
    const message = `This model has no layer ${listed(beyond.map(String))}.`;
    problems.push(warning("unmatched-target", "layers_to_transform", message, "Layers count from 0."));
  }
  return problems;
}

/** The targets that train nothing, and why. */
export function diagnoseTargets(context: Context): { unmatched: string[]; problems: LoraProblem[] } {
  const { written, matches, model, peft } = context;
  const targets = written.target_modules ?? [];
  const [modules, parameters] = [reachedBy(matches.modules), reachedBy(matches.parameters)];
  const renames = rewrittenNames(model, peft);
  const isLive = (entry: string) =>
    modules.has(entry) || parameters.has(renames.get(lastSegment(entry)) ?? "");
  const isList = Array.isArray(targets);
  const dead = isList ? [...new Set(targets)].filter((entry) => !isLive(entry)) : [];
  const deadString =
    !isList && modules.size === 0 && (renames.size === 0 || parameters.size === 0) ? [targets] : [];

  const entries = written.target_parameters ?? [];
  // PEFT adds these to the config that it saves, whether or not the model has them.
  const added = new Set(parameters.size + modules.size > 0 && written.peft_version ? renames.values() : []);
  const deadParameters = [...new Set(entries)].filter((entry) => !parameters.has(entry) && !added.has(entry));
  const matrices = () =>
    model.modules.flatMap(({ name, parameters: own }) =>
      Object.keys(own).flatMap((leaf) => ((own[leaf]?.length ?? 0) > 1 ? `${name}.${leaf}` : [])),
    );
  const parameterProblems = deadParameters
    .filter((entry) => !hasWrongForm(entry) && !isSplitString(entries))
    .slice(0, MAX_REPORTED_ENTRIES)
    .map((entry) => {
      const { message, fix } = explainDeadEntry(entry, matrices(), "parameter");
      return error("unmatched-target", `target_parameters[${entries.indexOf(entry)}]`, message, fix);
    });
  return {
    unmatched: [...deadString, ...dead, ...deadParameters],
    problems: [
      ...(isList ? deadModuleProblems(targets, dead, context) : stringProblems(targets, context)),
      ...parameterProblems,
      ...expertProblems(written, matches, { model, peft, dead }),
      ...hybridProblems(matches, model, peft),
      ...idleEntryProblems(context),
    ],
  };
}
