import { FIREFOX } from '../browsers/launch.ts';
import { runMainJob } from '../browsers/main-job.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'The main job in Firefox',
  tools: ['firefox', 'geckodriver'],
  run: (report) => runMainJob(FIREFOX, report),
};
