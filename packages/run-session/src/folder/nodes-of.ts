import { dirname } from "node:path";
import { listRuns, type RunFolder, readRunFolder } from "@x/run-recorder/folder";

const endOf = ({ state, endedAtMs, aliveAtMs }: RunFolder): number =>
  state === "running" ? Infinity : (endedAtMs ?? aliveAtMs);

/** Of folders listed with the latest first, those of one's job, in the order in which they started. */
const nodesAmong = (folders: readonly RunFolder[], own: RunFolder): RunFolder[] =>
  folders
    .filter((other) => other.rendezvous === own.rendezvous)
    .filter((other) => other.startedAtMs <= endOf(own) && own.startedAtMs <= endOf(other))
    .reverse();

/** A run folder, and those beside it that other nodes of its job wrote: the same rendezvous, at the same time. */
export function nodesOf(dir: string): string[] {
  let own: RunFolder;
  try {
    own = readRunFolder(dir);
  } catch {
    // Reading it for the report will say why.
    return [dir];
  }
  if (!own.rendezvous) return [dir];
  return nodesAmong(listRuns(dirname(own.dir)), own).map((other) => other.dir);
}

/** One node's folder as the whole job's, which runs until the last node has ended, and has failed if one has. */
export function asWholeJob(own: RunFolder, nodes: readonly RunFolder[]): RunFolder {
  const all = [own, ...nodes];
  const { state, exit } =
    all.find((node) => node.state === "running") ?? all.find(({ exit }) => exit && exit.code !== 0) ?? own;
  const latest = (timeOf: (node: RunFolder) => number): number => Math.max(...all.map(timeOf));
  return {
    ...own,
    state,
    exit,
    startedAtMs: Math.min(...all.map(({ startedAtMs }) => startedAtMs)),
    aliveAtMs: latest(({ aliveAtMs }) => aliveAtMs),
    endedAtMs: exit ? latest(endOf) : null,
  };
}

/** One folder for each job: of its nodes, the first that ran beside all the others. */
export function recordedJobs(folders: readonly RunFolder[]): { folder: RunFolder; nodes: RunFolder[] }[] {
  const nodesBy = new Map(folders.map((own) => [own, own.rendezvous ? nodesAmong(folders, own) : [own]]));
  const countOf = (node: RunFolder): number => nodesBy.get(node)?.length ?? 0;
  return [...nodesBy].flatMap(([own, nodes]) => {
    const [first = own] = nodes.toSorted((a, b) => countOf(b) - countOf(a));
    const isListed = first === own || !nodes.every((node) => nodesBy.get(first)?.includes(node));
    return isListed ? { folder: asWholeJob(own, nodes), nodes } : [];
  });
}
