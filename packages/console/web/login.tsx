import type { ReactNode } from 'react';
import { BASE, signIn } from './api.js';
import { useAction } from './ui/action.js';
import { PassphraseField } from './ui/passphrase.js';
import { Problem } from './ui/states.js';

/** What someone who is not signed in sees. */
export function Login({ way }: { readonly way: 'link' | 'passphrase' }): ReactNode {
  const login = useAction(signIn);
  return (
    <main className="gate">
      <div className="card login">
        <img src={`${BASE}/icon.svg`} alt="" width={40} height={40} />
        <h1>Sign in to sqlmoat</h1>
        {way === 'link' ? (
          <p className="muted">
            Open the link that <code>sqlmoat console</code> printed. It works once, so if it has been used or has
            expired, start the command again.
          </p>
        ) : (
          <form
            onSubmit={(event) => {
              event.preventDefault();
              void login.run(String(new FormData(event.currentTarget).get('passphrase')));
            }}
          >
            <PassphraseField />
            {login.error && <Problem error={login.error} />}
            <button type="submit" className="primary" disabled={login.isBusy}>
              {login.isBusy ? 'Checking…' : 'Sign in'}
            </button>
          </form>
        )}
      </div>
    </main>
  );
}
