import type { ReactNode } from 'react';
import { type Output, useAnswer } from '../../api.js';
import { revealed } from '../../format.js';
import { useSetup } from '../../setup.js';
import { Field, Select } from '../../ui/controls.js';
import { Badge, Card, Table } from '../../ui/layout.js';
import { Answered } from '../../ui/states.js';
import { AccessBadge, rowsOf } from '../policy/access.js';
import { type Edit, editOf, type Place, putEdit, useEdits } from './draft.js';

type Rules = Output<'change.rules'>;
type Values = Edit['set'];

const MASKS = {
  redact: 'show nothing',
  email: 'show the domain',
  last4: 'show the last four',
  year: 'show the year',
  pseudonym: 'a stable stand-in',
};

/** The rules of one table and of its columns, as the file has them, with the unsaved edits on top. */
export function RuleForm({ source, table }: { readonly source: string; readonly table: string }): ReactNode {
  const answer = useAnswer('change.rules', { source, table });
  const { roles } = useSetup();
  return (
    <Answered to={answer}>
      {(rules) => (
        <>
          <TableRule place={{ source, table }} rules={rules} />
          <Card flush title="Columns">
            <Table head={['Column', 'Now', 'Rule', 'Filterable', ...(roles.length > 0 ? ['Lifted for'] : [])]}>
              {rules.columns.map((column) => (
                <ColumnRule key={column.name} place={{ source, table, column: column.name }} column={column} />
              ))}
            </Table>
          </Card>
        </>
      )}
    </Answered>
  );
}

/** A rule with its edit applied, and a way to change it. The edit keeps only what differs from the file. */
function useRule<Rule extends object>(place: Place, written: Rule): [Rule, (values: Values) => void, boolean] {
  const edit = editOf(useEdits(), place);
  const kept = Object.entries({ ...written, ...edit?.set }).filter(([, value]) => value !== null);
  const change = (values: Values): void => {
    const differs = ([key, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(written[key as keyof Rule] ?? null);
    putEdit({ ...place, set: Object.fromEntries(Object.entries({ ...edit?.set, ...values }).filter(differs)) });
  };
  return [Object.fromEntries(kept) as Rule, change, edit !== undefined];
}

function TableRule({ place, rules }: { readonly place: Place; readonly rules: Rules }): ReactNode {
  const [rule, change, isEdited] = useRule(place, rules.table);
  const { roles } = useSetup();
  const { access } = rules.now;
  return (
    <Card
      title={
        <>
          <span className="mono">{revealed(place.table)}</span>
          <AccessBadge access={access} />
          {isEdited && <Badge tone="info">edited</Badge>}
        </>
      }
      about={`Rows now: ${rowsOf(rules.now)}`}
    >
      <div className="form">
        <Select
          label="Review state"
          hint="A table with any rule is in scope, unless it is rejected."
          value={rule.review_state ?? ''}
          options={[
            ['', 'Not set'],
            ['approved', 'Approved'],
            ['unreviewed', 'Unreviewed'],
            ['rejected', 'Rejected'],
          ]}
          onChange={(state) => change({ review_state: state || null })}
        />
        <Select
          label="Columns with no rule"
          hint="This holds for columns that are added later, too."
          value={rule.other_columns ?? 'visible'}
          options={[
            ['visible', 'Visible'],
            ['hidden', 'Hidden'],
          ]}
          onChange={(way) =>
            change({ other_columns: way === 'hidden' || rules.table.other_columns === way ? way : null })
          }
        />
        <div className="wide">
          <Field
            label="Row filter"
            hint="A SQL condition that every visible row meets. :name is one of the caller's attributes."
          >
            {(id) => (
              <textarea
                id={id}
                className="mono"
                rows={2}
                spellCheck={false}
                value={rule.filter ?? ''}
                onChange={({ target }) => change({ filter: target.value.trim() ? target.value : null })}
              />
            )}
          </Field>
        </div>
        <Check checked={rule.shared} onChange={(shared) => change({ shared })}>
          Shared <small className="muted">Every tenant may read all its rows.</small>
        </Check>
        <Check checked={rule.trusted} onChange={(trusted) => change({ trusted })}>
          Trusted <small className="muted">A view or copy of protected data that you vouch for.</small>
        </Check>
        {roles.length > 0 && (
          <>
            <Roles legend="Only for the roles" value={rule.roles} onChange={(roles) => change({ roles })} />
            <Roles
              legend="The filter is lifted for"
              value={rule.unless_role}
              onChange={(unless_role) => change({ unless_role })}
            />
          </>
        )}
        <div className="wide">
          <Field label="Description" hint="Agents read this.">
            {(id) => (
              <textarea
                id={id}
                rows={1}
                value={rule.description ?? ''}
                onChange={({ target }) => change({ description: target.value.trim() ? target.value : null })}
              />
            )}
          </Field>
        </div>
      </div>
    </Card>
  );
}

function ColumnRule({
  place,
  column,
}: {
  readonly place: Place;
  readonly column: Rules['columns'][number];
}): ReactNode {
  const [rule, change, isEdited] = useRule(place, column.rule ?? {});
  const { roles } = useSetup();
  const { name, type, now } = column;
  const keys = column.rule?.keys;
  const way = rule.hidden ? 'hidden' : (rule.mask ?? (rule.keys ? 'keys' : rule.hidden === false ? 'open' : ''));
  const choose = (chosen: string): void => {
    const mask = chosen in MASKS ? chosen : null;
    const hidden = chosen === 'hidden' ? true : chosen === 'open' ? false : null;
    const lifts = chosen !== '' && chosen !== 'open';
    change({
      mask,
      hidden,
      keys: chosen === 'keys' ? keys : null,
      filterable: (mask && rule.filterable) || null,
      unless_role: (lifts && rule.unless_role) || null,
    });
  };
  return (
    <tr className={isEdited ? 'edited' : undefined}>
      <td>
        <span className="mono">{revealed(name)}</span> <small className="mono muted">{type}</small>
      </td>
      <td className="muted">{now}</td>
      <td>
        <Select
          bare
          label={`Rule for ${name}`}
          value={way}
          options={[
            ['', 'No rule of its own'],
            ['open', 'Open'],
            ...Object.entries(MASKS).map(([mask, what]) => [mask, `Mask as ${mask}: ${what}`] as const),
            ...(keys ? [['keys', 'Only some JSON keys'] as const] : []),
            ['hidden', 'Hidden'],
          ]}
          onChange={choose}
        />
      </td>
      <td>
        {rule.mask && !rule.hidden && (
          <Check checked={rule.filterable} onChange={(filterable) => change({ filterable })}>
            <span className="unseen">Callers may filter by {name}, and so find its values</span>
          </Check>
        )}
      </td>
      {roles.length > 0 && (
        <td>
          {way !== '' && way !== 'open' && (
            <Roles
              bare
              legend={`The rule for ${name} is lifted for`}
              value={rule.unless_role}
              onChange={(unless_role) => change({ unless_role })}
            />
          )}
        </td>
      )}
    </tr>
  );
}

function Check(props: {
  readonly checked: boolean | undefined;
  /** Null takes the key out of the file. */
  readonly onChange: (value: true | null) => void;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={props.checked ?? false}
        onChange={({ target }) => props.onChange(target.checked || null)}
      />
      <span>{props.children}</span>
    </label>
  );
}

function Roles(props: {
  readonly legend: string;
  readonly bare?: boolean;
  readonly value: readonly string[] | undefined;
  readonly onChange: (roles: string[] | null) => void;
}): ReactNode {
  const { legend, bare, value = [], onChange } = props;
  const toggle = (role: string, isOn: true | null): void => {
    const next = isOn ? [...value, role] : value.filter((each) => each !== role);
    onChange(next.length > 0 ? next : null);
  };
  return (
    <fieldset>
      <legend className={bare ? 'unseen' : undefined}>{legend}</legend>
      {useSetup().roles.map((role) => (
        <Check key={role} checked={value.includes(role)} onChange={(isOn) => toggle(role, isOn)}>
          {role}
        </Check>
      ))}
    </fieldset>
  );
}
