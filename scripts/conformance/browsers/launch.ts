/** Starts Firefox and WebKit through their WebDrivers, with a proxy that keeps them from reaching anything but the app. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http';
import sirv from 'sirv';
import { type LoopbackServer, listen } from '../../charts/publish.ts';
import { eventually } from './eventually.ts';

export interface Browser {
  /** The command line of its WebDriver server. */
  command(port: number): [string, ...string[]];
  capabilities: object;
}

export const FIREFOX: Browser = {
  command: (port) => ['geckodriver', '--host', '127.0.0.1', '--port', String(port), '--websocket-port', '0'],
  capabilities: {
    'moz:firefoxOptions': {
      args: ['-headless'],
      prefs: {
        // No request may go around the proxy, and no name may be looked up.
        'network.proxy.allow_hijacking_localhost': true,
        'network.proxy.testing_localhost_is_secure_when_hijacked': true,
        'network.proxy.allow_bypass': false,
        'network.proxy.failover_direct': false,
        'network.dns.disabled': true,
        'network.trr.mode': 5,
      },
    },
  },
};

/** WebKitGTK has no headless mode, so it gets a virtual display. */
export const WEBKIT: Browser = {
  command: (port) => ['xvfb-run', '-a', '-s', '-screen 0 1600x1200x24', 'WebKitWebDriver', `--port=${port}`],
  capabilities: {},
};

export interface Session {
  driver: WebDriver;
  /** The address of the app. */
  site: string;
}

/** Runs `use` in a browser with an empty profile, and leaves no process or file behind. */
export async function withBrowser(
  browser: Browser,
  appFolder: string,
  use: (session: Session) => Promise<void>,
): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'addonsmith-browser-'));
  const site = await serveAsProxy(appFolder);
  const port = await freePort();
  const [program, ...args] = browser.command(port);
  // In a process group of its own, so that the browser and the display end with the driver.
  const server = spawn(program, args, {
    detached: true,
    stdio: 'ignore',
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8' },
  });
  const ended = once(server, 'exit');
  try {
    const address = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${address}/status`));
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), {
      ...browser.capabilities,
      proxy: { proxyType: 'manual', httpProxy: site.host, sslProxy: site.host },
    });
    await driver.getSession();
    try {
      await use({ driver, site: `${site.url}/` });
    } finally {
      await driver.quit();
    }
  } finally {
    site.close();
    if (server.pid && server.exitCode === null) process.kill(-server.pid);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}

/**
 * A proxy that forwards nothing: it answers requests for its own address with the app, and refuses all others. Only a
 * request to a proxy has a whole URL as its target, so the app does not load in a browser that ignores the proxy.
 */
async function serveAsProxy(appFolder: string): Promise<LoopbackServer> {
  const files = sirv(appFolder, { dev: true });
  const server = await listen((request, response) => {
    if (!request.url?.startsWith(`${server.url}/`)) return response.writeHead(403).end();
    request.url = request.url.slice(server.url.length);
    files(request, response);
  });
  return server;
}

async function freePort(): Promise<number> {
  const server = await listen(() => {});
  server.close();
  return Number(new URL(server.url).port);
}
