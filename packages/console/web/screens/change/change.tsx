import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../../format.js';
import { useSetup, useSource } from '../../setup.js';
import { SourceSelect } from '../../ui/controls.js';
import { Heading } from '../../ui/layout.js';
import { Empty, Notice } from '../../ui/states.js';
import { to, useParams } from '../../url.js';
import { TableBrowser } from '../policy/table-list.js';
import { dropEdits, useEdits } from './draft.js';
import { Review } from './review.js';
import { RuleForm } from './rule-form.js';

/** Forms for a table's rules, and then a review of what saving them would do. */
export function Change(): ReactNode {
  const [params, setParams] = useParams();
  const source = useSource();
  const edits = useEdits();
  const { configFile } = useSetup();
  const [isSaved, setSaved] = useState(false);
  if (params.step === 'review' && edits.length > 0) {
    return (
      <Review
        edits={edits}
        onBack={() => setParams({ step: undefined })}
        onSaved={() => {
          setSaved(true);
          setParams({ step: undefined }, { replace: true });
          dropEdits();
        }}
      />
    );
  }
  return (
    <>
      <Heading
        title="Change"
        about="Edit the rules of as many tables as you like. Nothing is saved until you have seen what it would do."
        tools={
          <>
            <SourceSelect />
            <button
              type="button"
              className="primary"
              disabled={edits.length === 0}
              onClick={() => {
                setSaved(false);
                setParams({ step: 'review' });
              }}
            >
              {edits.length > 0 ? `Review ${counted(edits.length, 'edit')}` : 'No edits yet'}
            </button>
          </>
        }
      />
      {isSaved && edits.length === 0 && (
        <Notice tone="good" title="Saved. The new rules are live.">
          <Link href={to('/policy', { source, table: params.table })}>See them in Policy</Link>
        </Notice>
      )}
      {configFile ? (
        <TableBrowser as="anyone">{(table) => <RuleForm key={table} source={source} table={table} />}</TableBrowser>
      ) : (
        <div className="card">
          <Empty title="There is no config file to change">
            <code>sqlmoat init --url URL</code> drafts one. Then start again with it.
          </Empty>
        </div>
      )}
    </>
  );
}

/** For the menu. */
export function PendingEdits(): ReactNode {
  const { length } = useEdits();
  return (
    length > 0 && (
      <span className="count">
        {length}
        <span className="unseen"> unsaved</span>
      </span>
    )
  );
}
