import { type ReactNode, useEffect, useId, useRef } from 'react';
import { revealed } from '../format.js';
import type { Tone } from './states.js';

interface Headed {
  readonly title: ReactNode;
  readonly about?: ReactNode;
  /** Controls, on the title's right. */
  readonly tools?: ReactNode;
  readonly children?: ReactNode;
}

/** The top of a screen. */
export function Heading({ title, about, tools }: Headed): ReactNode {
  return (
    <header className="heading">
      <div>
        <h1>{title}</h1>
        <p className="muted">{about}</p>
      </div>
      <div className="row">{tools}</div>
    </header>
  );
}

/** A titled part of a screen. `flush` content, such as a table, reaches its edges. */
export function Card({ title, about, tools, flush, children }: Headed & { readonly flush?: boolean }): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {tools && <div className="row">{tools}</div>}
      </header>
      <div className={flush ? 'flush' : 'padded'}>{children}</div>
    </section>
  );
}

export function Badge({ tone, children }: { readonly tone: Tone; readonly children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

/** Text from an agent or a database, exactly as it is. */
export function Code({ children }: { readonly children: string }): ReactNode {
  return <pre className="code">{revealed(children)}</pre>;
}

/** Labelled values. Those without a value are left out. */
export function Facts({ of }: { readonly of: Readonly<Record<string, ReactNode>> }): ReactNode {
  const given = Object.entries(of).filter(([, value]) => value != null && value !== '' && value !== false);
  return (
    <dl className="facts">
      {given.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{typeof value === 'string' ? revealed(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A table under these headings. One that starts with `>` is aligned right, and with `_` is only for screen readers. */
export function Table({
  head,
  children,
}: {
  readonly head: readonly string[];
  readonly children: ReactNode;
}): ReactNode {
  return (
    <div className="scrolls">
      <table>
        <thead>
          <tr>
            {head.map((heading) => (
              <th key={heading} scope="col" className={heading.startsWith('>') ? 'right' : undefined}>
                <span className={heading.startsWith('_') ? 'unseen' : undefined}>{heading.replace(/^[>_]/, '')}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** A modal dialog, open for as long as it is rendered. A `drawer` comes in from the side. */
export function Dialog(props: Headed & { readonly drawer?: boolean; readonly onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, []);
  return (
    <dialog ref={dialog} className={props.drawer ? 'drawer' : undefined} aria-labelledby={id} onClose={props.onClose}>
      <header>
        <h2 id={id}>{props.title}</h2>
        {props.tools && <div className="row">{props.tools}</div>}
      </header>
      {props.about && <p className="muted">{props.about}</p>}
      {props.children}
    </dialog>
  );
}
