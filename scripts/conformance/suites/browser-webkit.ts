import { WEBKIT } from '../browsers/launch.ts';
import { runMainJob } from '../browsers/main-job.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'The main job in WebKit',
  tools: ['WebKitWebDriver', 'xvfb-run', 'xauth'],
  run: (report) => runMainJob(WEBKIT, report),
};
