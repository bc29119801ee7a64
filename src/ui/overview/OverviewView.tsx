import { Fragment, type ReactElement, useCallback } from 'react';
import type { Overview, Permission, Resources } from '../../kube/overview/overview.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { plural } from '../components/plural.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { useStore } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { formatBytes, formatCores } from './amounts.ts';
import { ComponentMap } from './ComponentMap.tsx';
import { Diagram } from './Diagram.tsx';

/** With more objects than this, one diagram of them all can no longer be read. */
const MOST_IN_ONE_DIAGRAM = 28;

export default function OverviewView({ addonKey }: { addonKey: string }): ReactElement | null {
  const evaluated = useStore((state) => state.evaluated);
  const { value: overview, failure } = useAnswer(
    useCallback(() => evaluated && engine.call('overview', evaluated, addonKey), [evaluated, addonKey]),
  );
  if (failure) return <EmptyState>There is no overview while the addon does not render.</EmptyState>;
  if (!overview) return null;
  const { objects, images } = overview;
  const clusterWide = overview.permissions.filter(({ namespace }) => namespace === undefined);
  const namespaces = new Set(overview.permissions.flatMap(({ namespace }) => namespace ?? []));
  const workloads = objects.flatMap(({ kind, name, podSecurity }) =>
    podSecurity ? { title: `${kind}/${name}`, ...podSecurity } : [],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="overview" aria-label="Overview" tabIndex={0}>
      <h2 className="visually-hidden">Overview</h2>
      <Figures overview={{ ...overview, permissions: clusterWide }} />
      <h3>How it fits together</h3>
      {objects.length > MOST_IN_ONE_DIAGRAM ? <ComponentMap graph={overview} /> : <Diagram graph={overview} />}
      <h3>Images</h3>
      <dl className="facts">
        {images.map(({ image, usedBy }) => (
          <div key={image}>
            <dt>
              <code>{image}</code>
            </dt>
            <dd className="help">{usedBy.join(', ')}</dd>
          </div>
        ))}
      </dl>
      {!images.length && <p className="help">None.</p>}
      {workloads.length > 0 && <h3>Pod Security</h3>}
      <dl className="facts">
        {workloads.map(({ title, level, reasons }) => (
          <div key={title}>
            <dt>
              <span className="level" data-level={level}>
                {level}
              </span>{' '}
              {title}
            </dt>
            <dd className="help">{reasons.length ? reasons.join(' ') : 'It meets the strictest level.'}</dd>
          </div>
        ))}
      </dl>
      <h3>Cluster-wide permissions</h3>
      {clusterWide.length ? <Permissions permissions={clusterWide} /> : <p className="help">None.</p>}
      {[...namespaces].map((namespace) => (
        <Fragment key={namespace}>
          <h3>Permissions in {namespace}</h3>
          <Permissions permissions={overview.permissions.filter((permission) => permission.namespace === namespace)} />
        </Fragment>
      ))}
    </section>
  );
}

function Figures({ overview: { objects, requests, permissions } }: { overview: Overview }): ReactElement {
  const { total, perNode, containersWithout } = requests;
  const risky = permissions.filter(({ risk }) => risk).length;
  const amount = (resource: keyof Resources, format: (amount: number) => string): [string, string] => [
    format(total[resource]),
    [
      perNode[resource] > 0 && `+ ${format(perNode[resource])} per node`,
      containersWithout > 0 && `unset in ${plural(containersWithout, 'container')}`,
    ]
      .filter(Boolean)
      .join(', ') || 'over all replicas',
  ];
  const present = objects.filter(({ line }) => line !== undefined);
  const figures = [
    ['Objects', String(present.length), plural(present.filter(({ podSecurity }) => podSecurity).length, 'workload')],
    ['CPU requested', ...amount('cpu', formatCores)],
    ['Memory requested', ...amount('memory', formatBytes)],
    ['Cluster-wide rules', String(permissions.length), risky ? `${risky} worth a look` : 'none stands out'],
  ];
  return (
    <dl className="figures">
      {figures.map(([title, figure, note]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>
            <strong>{figure}</strong> <span className="help">{note}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Permissions({ permissions }: { permissions: Permission[] }): ReactElement {
  return (
    <table className="table permissions">
      <thead>
        <tr>
          <th>Role</th>
          <th>May</th>
          <th>On</th>
        </tr>
      </thead>
      <tbody>
        {permissions.map(({ role, resources, verbs, risk }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a role may repeat a rule, and rows hold no state
          <tr key={index}>
            <td>{permissions[index - 1]?.role === role ? <span className="visually-hidden">{role}</span> : role}</td>
            <td>{verbs.join(', ')}</td>
            <td>
              {resources.length ? (
                <code>{resources.join(', ')}</code>
              ) : (
                <span className="help">Defined outside these manifests.</span>
              )}
              {risk && (
                <p className="message warning">
                  <SeverityIcon severity="warning" /> {risk}
                </p>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
