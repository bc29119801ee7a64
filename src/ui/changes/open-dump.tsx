import type { ReactElement } from 'react';
import type { TextFile } from '../../data/files.ts';
import { listSome } from '../../data/list-some.ts';
import { addRelease } from '../../interop/releases/add-release.ts';
import type { ReleasedAddon } from '../../interop/releases/released-addon.ts';
import type { Source } from '../../sources/source.ts';
import { plural } from '../components/plural.ts';
import { withFullStop } from '../components/sentence.ts';
import { askWhich } from '../open/ask.tsx';
import { keepFiles } from '../persistence/opened-sources.ts';
import { commit } from '../state/history.ts';
import { compareWith, selectAddon } from '../state/navigation.ts';
import { messageOf, notify } from '../state/notices.ts';
import { allInstallations, descriptionOf } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { setDump } from './baselines.ts';

/** Asks what a dump that came in by Open is for. False where the user wants it opened as plain manifests. */
export async function openDump(dump: TextFile): Promise<boolean> {
  const releases = await engine.call('readDump', dump);
  const fresh = releases.filter((release) => !isInProject(release));
  const answer = fresh.length
    ? await askWhich(
        `Add the ${fresh.length > 1 ? `${fresh.length} releases` : 'release'} of ${dump.name}?`,
        <Releases releases={fresh} />,
        {
          compare: 'Only compare with it',
          add: 'Add and compare',
        },
      )
    : releases.length
      ? 'compare'
      : await askWhich(
          `Does ${dump.name} show what runs in a cluster?`,
          <p>If so, Changes can show what your addons would do to that cluster.</p>,
          {
            open: 'Open it as manifests',
            compare: 'Compare with it',
          },
        );
  if (answer === 'add') await addReleases(fresh);
  if (answer === 'add' || answer === 'compare') {
    setDump(dump);
    compareWith('dump');
  }
  return answer !== 'open';
}

function isInProject({ release, namespace }: ReleasedAddon): boolean {
  const state = getState();
  return allInstallations(state).some((installation) => {
    const [{ settings }, description] = [installation, descriptionOf(state, installation)];
    return (
      (settings.release || description?.defaultRelease) === release &&
      (settings.namespace || description?.defaultNamespace) === namespace
    );
  });
}

async function addReleases(releases: readonly ReleasedAddon[]): Promise<void> {
  const sources = new Map<ReleasedAddon, Source>();
  const failures: string[] = [];
  for (const release of releases) {
    try {
      const opened = release.published ? undefined : await engine.openSource(release.files, '', release.chart);
      if (opened) keepFiles(opened);
      sources.set(release, opened?.source ?? (release.published as Source));
    } catch (error) {
      failures.push(`${release.release} was left out: ${withFullStop(messageOf(error))}`);
    }
  }
  const keys: string[] = [];
  commit((project) =>
    [...sources].reduce((before, [release, source]) => {
      const added = addRelease(before, release, source);
      keys.push(added.key);
      return added.project;
    }, project),
  );
  if (keys[0]) selectAddon(keys[0]);
  const lacking = [...sources.keys()].filter(({ missing, published }) => missing.length && !published);
  const advise = (isLocked: boolean, advice: string): string[] => {
    const names = lacking.filter((release) => release.isLocked === isLocked).map(({ release }) => release);
    return names.length ? [`Helm did not record the subcharts of ${listSome(names)}. ${advice}`] : [];
  };
  const details = [
    ...failures,
    ...advise(true, 'Each offers to fetch them.'),
    ...advise(false, 'Open the whole chart, and your values move to it.'),
  ];
  notify({
    id: 'releases',
    tone: details.length ? 'warning' : 'done',
    text: `Added ${plural(sources.size, 'release')}.`,
    details,
  });
}

function Releases({ releases }: { releases: readonly ReleasedAddon[] }): ReactElement {
  return (
    <>
      <p>Each comes with its chart, its namespace and the values that it runs with.</p>
      <table className="table">
        <thead>
          <tr>
            <th>Release</th>
            <th>Namespace</th>
            <th>Chart</th>
          </tr>
        </thead>
        <tbody>
          {releases.map(({ release, namespace, chart, version, published }) => (
            <tr key={`${namespace}/${release}`}>
              <td>{release}</td>
              <td>{namespace}</td>
              <td>
                {chart} {version} {published && <span className="tag">from the catalogue</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
