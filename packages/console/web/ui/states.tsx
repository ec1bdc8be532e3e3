/** What a part of a screen shows in place of its content. */
import { Component, type ReactNode } from 'react';
import type { SWRResponse } from 'swr';
import { Icon, type IconName } from './icon.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

const ICONS: Readonly<Record<Tone, IconName>> = {
  good: 'check',
  warn: 'alert',
  bad: 'alert',
  info: 'info',
  plain: 'info',
};

interface Titled {
  readonly title: ReactNode;
  readonly children?: ReactNode;
}

export function Loading({ children = 'Loading…' }: { readonly children?: ReactNode }): ReactNode {
  return (
    <div className="loading" role="status">
      <span className="spinner" /> {children}
    </div>
  );
}

export function Empty({ title, children }: Titled): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Notice({ tone, title, children }: Titled & { readonly tone: Tone }): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={ICONS[tone]} />
      <div>
        <strong>{title}</strong>
        {children && <div>{children}</div>}
      </div>
    </div>
  );
}

export function Problem({ error, retry }: { readonly error: Error; readonly retry?: () => unknown }): ReactNode {
  return (
    <Notice tone="bad" title={error.message}>
      {retry && (
        <button type="button" className="small" onClick={() => retry()}>
          Try again
        </button>
      )}
    </Notice>
  );
}

/** An answer once it has come, and until then its error or that it is on its way. */
export function Answered<T>(props: {
  readonly to: Pick<SWRResponse<T, Error>, 'data' | 'error' | 'mutate'>;
  readonly loading?: ReactNode;
  readonly children: (answer: T) => ReactNode;
}): ReactNode {
  const { data, error, mutate } = props.to;
  if (error) return <Problem error={error} retry={mutate} />;
  return data === undefined ? <Loading>{props.loading}</Loading> : props.children(data);
}

/** Keeps a fault in one screen from blanking the whole console. */
export class Boundary extends Component<{ readonly children: ReactNode }, { readonly error?: Error }> {
  override state: { readonly error?: Error } = {};

  static getDerivedStateFromError(error: Error): { readonly error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Problem error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
