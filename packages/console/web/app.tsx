import { type ReactNode, Suspense, useEffect, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { BASE, isSignedOut, signOut, useAnswer } from './api.js';
import { capitalised } from './format.js';
import { Login } from './login.js';
import { SCREENS } from './screens/index.js';
import { SetupContext, useSetup } from './setup.js';
import { applyTheme, savedTheme, THEMES } from './theme.js';
import { Segments } from './ui/controls.js';
import { Icon } from './ui/icon.js';
import { PassphraseDialog } from './ui/passphrase.js';
import { Boundary, Empty, Loading, Notice, Problem } from './ui/states.js';
import { to, useParams } from './url.js';

const SETUP_REFRESH_MS = 10_000;

/** The console, or the way to sign in to it. */
export function App(): ReactNode {
  const { data, error, mutate } = useAnswer(
    'setup',
    {},
    { refreshInterval: SETUP_REFRESH_MS, revalidateOnFocus: true },
  );
  if (isSignedOut(error)) return <Login way={error.code === 'needs_link' ? 'link' : 'passphrase'} />;
  if (!data) return <div className="gate">{error ? <Problem error={error} retry={mutate} /> : <Loading />}</div>;
  return (
    <SetupContext value={data}>
      <a className="skip" href="#main">
        Skip to content
      </a>
      <div className="shell">
        <Menu />
        <main id="main" tabIndex={-1}>
          {error && <Problem error={error} retry={mutate} />}
          {data.configProblem && (
            <Notice tone="bad" title="The config file is not valid, so the last good version is live">
              <pre>{data.configProblem}</pre>
            </Notice>
          )}
          <CurrentScreen />
        </main>
      </div>
      <PassphraseDialog />
    </SetupContext>
  );
}

function CurrentScreen(): ReactNode {
  const [path] = useLocation();
  const screen = SCREENS.find((each) => each.path === path);
  useEffect(() => {
    document.title = `${screen?.title ?? 'Not found'} · sqlmoat`;
  }, [screen]);
  if (!screen) {
    return (
      <Empty title="There is no such page">
        <Link href="/">Go to the overview</Link>
      </Empty>
    );
  }
  return (
    <Boundary key={path}>
      <Suspense fallback={<Loading />}>
        <screen.component />
      </Suspense>
    </Boundary>
  );
}

function Menu(): ReactNode {
  const [path] = useLocation();
  const [{ source }] = useParams();
  const { isDemo, configFile } = useSetup();
  const [theme, setTheme] = useState(savedTheme);
  return (
    <aside className="menu">
      <div className="brand">
        <img src={`${BASE}/icon.svg`} alt="" width={26} height={26} />
        sqlmoat
      </div>
      <nav aria-label="Screens">
        {SCREENS.map((screen) => (
          <Link
            key={screen.path}
            href={to(screen.path, { source })}
            aria-current={screen.path === path ? 'page' : undefined}
          >
            <Icon name={screen.icon} />
            {screen.title}
            {screen.badge && <screen.badge />}
          </Link>
        ))}
      </nav>
      <footer>
        {isDemo ? (
          <p>
            <strong>Demo.</strong> Its calls really ran, and are dated across the past day. Nothing here is kept.
          </p>
        ) : (
          configFile && (
            <p className="mono clipped" title={configFile}>
              {configFile.split(/[\\/]/).at(-1)}
            </p>
          )
        )}
        <Segments
          label="Theme"
          value={theme}
          options={THEMES.map((each) => [each, capitalised(each)])}
          onChange={(chosen) => {
            applyTheme(chosen);
            setTheme(chosen);
          }}
        />
        <button type="button" className="quiet" onClick={signOut}>
          <Icon name="exit" /> Sign out
        </button>
      </footer>
    </aside>
  );
}
