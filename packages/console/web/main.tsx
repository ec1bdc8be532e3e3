import { createRoot } from 'react-dom/client';
import { SWRConfig } from 'swr';
import { Router } from 'wouter';
import { BASE, takeProofFromLink } from './api.js';
import { App } from './app.js';
import { applyTheme } from './theme.js';

takeProofFromLink();
applyTheme();
createRoot(document.getElementById('root') as HTMLElement).render(
  <SWRConfig value={{ revalidateOnFocus: false, shouldRetryOnError: false }}>
    <Router base={BASE}>
      <App />
    </Router>
  </SWRConfig>,
);
