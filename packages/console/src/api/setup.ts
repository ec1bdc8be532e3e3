import { RULES } from '@sqlmoat/core';
import { operation } from './operation.js';

export const SETUP = {
  /** Names only. No value of the config is sent unless an operation picks it. */
  setup: operation({}, async (_, { owner, state, desk: { host } }) => {
    const { config, path } = owner.config;
    return {
      sources: owner.sourceDialects(),
      principals: Object.entries(config.principals ?? {}).map(([name, { roles = [] }]) => ({ name, roles })),
      roles: Object.keys(config.roles ?? {}),
      rules: Object.keys(RULES),
      configFile: path,
      configProblem: host.live.problem,
      hasPassphrase: await state.owner.isSet(),
      isDemo: host.isDemo ?? false,
    };
  }),
};
