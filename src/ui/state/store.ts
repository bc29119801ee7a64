import { firstVisit } from 'virtual:first-visit';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { Path } from '../../data/path.ts';
import type { AddonDescription, AddonResult, Output } from '../../engine/protocol.ts';
import type { Field } from '../../fields/field.ts';
import type { AddonEntry, Workspace } from '../../project/project.ts';
import type { Notice } from './notices.ts';

export type InputTab = 'form' | 'values';
export type OutputTab = 'manifests' | 'changes' | 'template' | 'overview';
/** What a narrow screen shows. */
export type Pane = 'addons' | 'input' | 'output';
export type Baseline = 'defaults' | 'pinned' | 'original';

/** A workspace that came from a link or a bundle. It lives in this tab, apart from the user's own. */
export interface Visit {
  id: string;
  from: 'link' | 'bundle' | 'command line';
}

/** A place to show once. The view that owns it goes there and clears it. */
export type Destination =
  | { kind: 'field'; field: Field; path: Path }
  | { kind: 'manifests' | 'values' | 'template'; line: number; focus: boolean };

export interface State {
  /** Undefined until the saved work is read. Its opened sources are without their files. */
  workspace: Workspace | undefined;
  visit: Visit | undefined;
  past: Workspace[];
  future: Workspace[];
  /** Counts the changes that were not typed, after which controls drop their drafts. */
  epoch: number;

  /** By `sourceId`. */
  descriptions: ReadonlyMap<string, AddonDescription>;
  /** By addon key: the latest result, and the latest output of a render that succeeded. */
  results: ReadonlyMap<string, AddonResult>;
  outputs: ReadonlyMap<string, Output>;
  /** The workspace that `results` belong to. */
  evaluated: Workspace | undefined;

  selected: string | undefined;
  pane: Pane;
  inputTab: InputTab;
  outputTab: OutputTab;
  search: string;
  changedOnly: boolean;
  /** The sections that the user opened or closed, by `sectionId`. */
  expanded: ReadonlyMap<string, boolean>;
  focusedField: Path | undefined;
  destination: Destination | undefined;
  /** The line of the manifests that the user is at. */
  previewLine: number;
  templateFile: string | undefined;
  baseline: Baseline;
  pins: ReadonlyMap<string, { entry: AddonEntry; kubeVersion: string }>;

  notices: Notice[];
  dialog: ReactElement | undefined;
}

export const useStore = create<State>(() => ({
  workspace: undefined,
  visit: undefined,
  past: [],
  future: [],
  epoch: 0,
  descriptions: new Map([[firstVisit.id, firstVisit.description]]),
  results: new Map(),
  outputs: new Map(),
  evaluated: undefined,
  selected: undefined,
  pane: 'input',
  inputTab: 'form',
  outputTab: 'manifests',
  search: '',
  changedOnly: false,
  expanded: new Map(),
  focusedField: undefined,
  destination: undefined,
  previewLine: 1,
  templateFile: undefined,
  baseline: 'defaults',
  pins: new Map(),
  notices: [],
  dialog: undefined,
}));

export const { getState, setState, subscribe } = useStore;
