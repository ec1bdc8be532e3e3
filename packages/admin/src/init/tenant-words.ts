/** What a name says about whether a thing could be the tenant. It only sets how much the structure has to show. */
import { wordsOf } from '@sqlmoat/core/discovery';

/** From the name that needs least evidence to the one that none can overcome. */
export type Standing = 'tenant' | 'likely' | 'possible' | 'unknown' | 'person' | 'user' | 'never';

const STANDINGS: readonly (readonly [Standing, RegExp])[] = [
  ['tenant', /^tenant$/],
  ['likely', /^(organization|workspace)$/],
  [
    'possible',
    /^(account|team|company|business|enterprise|merchant|shop|store|site|project|namespace|space|instance|realm|app|application|client|agency|firm|institution|school|clinic|practice|brand|partner|community|guild)$/,
  ],
  ['user', /(^| )(user|profile|member|author|creator|(created|updated|modified|deleted) by)$/],
  ['person', /(^| )(customer|person|people|employee|patient|subject|student|player|contact)$/],
  [
    'never',
    /(^| )(parent|external|status|state|type|kind|category|currency|country|language|locale|date|time|batch|load|run|row)$/,
  ],
];

const KEY_WORD = /^(?:fk )?(.+?) (id|uuid|guid|key|code|slug|fk)$/;

/** One spelling for a thing: `orgs`, `Organisation` and `organizations` all give `organization`. */
export function nounOf(name: string): string {
  return wordsOf(name)
    .replace(/^(tbl|dim) /, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ss|us|x|ch|sh)es$|(?<![su])s$/, '')
    .replace(/(?<=^| )(org|organisation)$/, 'organization');
}

/** What a column seems to refer to, and by what. `tenant_id`, `tenantId`, `TENANTID` and `id_tenant` are alike. */
export function referentOf(column: string): { readonly noun: string; readonly by?: string } {
  const words = wordsOf(column)
    .replace(/^id (.+)$/, '$1 id')
    .replace(/^(\w{3,})id$/, '$1 id');
  const [, thing = words, by] = KEY_WORD.exec(words) ?? [];
  return { noun: nounOf(thing), by };
}

/** Whether a column holds what its row has chosen for now, as `current_team_id` does. */
export function isChoice(column: string): boolean {
  return /^(current|last|latest|recent|default|active|selected|preferred|primary|home|favou?rite) /.test(
    wordsOf(column),
  );
}

export function standingOf(noun: string): Standing {
  return STANDINGS.find(([, pattern]) => pattern.test(noun))?.[0] ?? 'unknown';
}
