import type { Obstacle, PlannedAddon, PlannedEnvironment } from './plan.ts';
import type { ExportFile, GitLocation } from './request.ts';

/** What each tool's `export.ts` offers. */
export interface Exporter {
  obstacleTo: Obstacle;
  /** What the tool must be told to find an addon's manifests. */
  gitPartsFor(addon: PlannedAddon): (keyof GitLocation)[];
  /** `git` has every part that `gitPartsFor` named. */
  write(environments: readonly PlannedEnvironment[], git: GitLocation): ExportedFolder[];
}

/** Files that are deployed together, and that get one README. */
export interface ExportedFolder {
  /** Empty for the root of the export. The paths of its files, and those in its sentences, start from here. */
  path: string;
  files: ExportFile[];
  /** Markdown that says how to deploy it. */
  usage: string;
  /** Sentences, with commands in backticks. */
  notes: string[];
}
