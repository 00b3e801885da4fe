/** The environment as the user set it. The wheel's launcher hides NODE_OPTIONS from its Node under this name. */
export function jobEnv({ XTRAIN_JOB_NODE_OPTIONS: hidden, ...env }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return hidden === undefined ? env : { ...env, NODE_OPTIONS: hidden };
}
