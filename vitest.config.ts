import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";

const TESTS = "**/*.test.{ts,tsx}";
/** These keep state for the whole process, or their tests replace modules, timers or equality. */
const ISOLATED = [
  `packages/{elastic-metrics,foundry-submit,otlp-emitter,refit-timing,telemetry-provider}/${TESTS}`,
  `packages/{dashboard,run-recorder}/${TESTS}`,
];

export default defineConfig({
  test: {
    // Many tests start real processes and servers. The limit only ends a hang: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Those tests also wait, so there is work for more workers than cores.
    maxWorkers: availableParallelism() + 1,
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      { extends: true, test: { name: "isolated", include: ISOLATED } },
      {
        extends: true,
        // Loading the reader and the analysis again for each file takes longer than most files' tests.
        test: {
          name: "shared",
          include: [TESTS],
          exclude: [...configDefaults.exclude, ...ISOLATED],
          isolate: false,
        },
      },
    ],
  },
});
