import { versionPackages } from "./version-packages.js";

const versions = await versionPackages(process.cwd());
console.log(
  [...versions]
    .map((pair) => pair.join(" "))
    .sort()
    .join("\n") || "No changeset is pending.",
);
