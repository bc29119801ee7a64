import type { ReactElement } from 'react';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { TextFile } from '../../data/files.ts';
import type { Finding, PatchStep } from '../../data/finding.ts';
import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { Field } from '../../fields/field.ts';
import type { AddonResult, Output } from '../../pipeline/result.ts';
import type { Change } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import type { Environment, Installation, Scope } from '../../project/resolve.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import type { ProjectStorage } from '../persistence/project-storage.ts';
import type { BriefResult } from '../worker/brief-results.ts';
import type { Notice } from './notices.ts';
import type { ObjectMark } from './objects.ts';
import type { Unfinished } from './unfinished.ts';

export type InputTab = 'form' | 'values' | 'patches';
export type OutputTab = 'manifests' | 'changes' | 'template' | 'overview';
/** What a narrow screen shows. */
export type Pane = 'addons' | 'input' | 'output';
export type Baseline = 'defaults' | 'pinned' | 'original' | 'unpatched' | 'dump' | `environment ${string}`;

/** A state of an addon that stands for what runs. `revision` names the git revision that it was taken from. */
export type Pin = Installation & { readonly revision?: string };

/** A project that came from a link or a bundle. It lives in this tab, apart from the user's own. */
export interface Visit {
  id: string;
  from: 'link' | 'bundle' | 'command line';
}

/** A place to show once. The view that owns it goes there and clears it. */
export type Destination =
  | { kind: 'field'; field: Field; path: Path }
  | { kind: 'setting'; setting: Finding['setting'] }
  | ({ kind: 'step' } & PatchStep)
  | { kind: 'manifests' | 'values' | 'template' | 'patch'; line: number; focus: boolean; selectsValue?: boolean };

/** What is on screen of a project, and where an edit goes. Read it through the selectors, which know what exists. */
export interface View {
  /** The addon's key. */
  selected: string | undefined;
  /** Undefined for all environments. */
  environment: string | undefined;
  /** While an environment is on screen: whether edits go to it, or to all. */
  scope: Scope;
  /** Which of the scope's values files is edited. Undefined for its last. */
  layerFile: string | undefined;
}

/** One edit that can be undone, and where it was made. */
export interface Step extends Change<Project> {
  view: View;
}

/** What was found in an environment, by addon key. */
export interface Checked {
  environment: Environment;
  results: ReadonlyMap<string, BriefResult>;
}

export interface State extends View {
  /** Undefined until the saved work is read. */
  project: Project | undefined;
  /** Where the project lasts. */
  storage: ProjectStorage | undefined;
  visit: Visit | undefined;
  /** Whether credentials last as long as the project does, and not only as long as the tab. */
  keepsCredentials: boolean;
  past: Step[];
  future: Step[];
  /** Counts the changes that were not typed, after which controls drop their drafts. */
  epoch: number;

  /** By `sourceId`. */
  descriptions: ReadonlyMap<string, AddonDescription>;
  /** What each layer of `--set` arguments sets, by `assignmentsId`. */
  assignments: ReadonlyMap<string, JsonObject>;
  /** By addon key: the latest result, and the latest output of a render that succeeded. */
  results: ReadonlyMap<string, AddonResult>;
  outputs: ReadonlyMap<string, Output>;
  /** By addon key: what the latest review found. It comes a moment after the result. */
  reviews: ReadonlyMap<string, readonly Finding[]>;
  /** The environment that `results` belong to. */
  evaluated: Environment | undefined;
  /** By name: what was last found in each environment, on screen or not. */
  checked: ReadonlyMap<string, Checked>;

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
  /** By addon key: the object that the manifests show alone. */
  soleObjects: ReadonlyMap<string, ObjectMark>;
  templateFile: string | undefined;
  /** The index of the patch whose text is shown. */
  openPatch: number | undefined;
  baseline: Baseline;
  /** By `pinId`. */
  pins: ReadonlyMap<string, Pin>;
  /** By environment. A dump holds credentials, so it is never saved. */
  dumps: ReadonlyMap<string | undefined, TextFile>;

  unfinished: readonly Unfinished[];
  notices: Notice[];
  dialog: ReactElement | undefined;
}

const INITIAL: State = {
  project: undefined,
  storage: undefined,
  visit: undefined,
  keepsCredentials: false,
  past: [],
  future: [],
  epoch: 0,
  descriptions: new Map(),
  results: new Map(),
  outputs: new Map(),
  reviews: new Map(),
  evaluated: undefined,
  checked: new Map(),
  assignments: new Map(),
  selected: undefined,
  environment: undefined,
  scope: 'environment',
  layerFile: undefined,
  pane: 'input',
  inputTab: 'form',
  outputTab: 'manifests',
  search: '',
  changedOnly: false,
  expanded: new Map(),
  focusedField: undefined,
  destination: undefined,
  previewLine: 1,
  soleObjects: new Map(),
  templateFile: undefined,
  openPatch: 0,
  baseline: 'defaults',
  pins: new Map(),
  unfinished: [],
  dumps: new Map(),
  notices: [],
  dialog: undefined,
};

export type Store = StoreApi<State>;

export function createStore(): UseBoundStore<Store> {
  return create<State>(() => INITIAL);
}

/** The page's one store. What keeps state of its own takes a store as an argument, so that tests can bring theirs. */
export const useStore = createStore();

export const { getState, setState, subscribe } = useStore;
