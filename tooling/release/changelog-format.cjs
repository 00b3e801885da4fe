// How changesets writes a changelog: the author's words, with no commit hashes. src/version adds the line on
// updated packages, since changesets does not know what is bundled.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.replace(/\n(?=.)/g, "\n  ")}`,
  getDependencyReleaseLine: async () => "",
};
