import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/index.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { start } from './start.ts';

void start();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
