import { ChevronRight, ChevronsDownUp, ChevronsUpDown, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { groupBy } from '../components/group-by.ts';
import { IconButton } from '../components/IconButton.tsx';
import { plural } from '../components/plural.ts';
import { nameShortener } from '../components/short-names.ts';
import { type Component, findComponents, type Graph, subgraph } from './components.ts';
import { Diagram } from './Diagram.tsx';

const ZOOMS = [50, 65, 80, 100, 125, 150];
const MOST_KINDS_NAMED = 5;

/** The diagram of a large addon: a card for each component, which unfolds into a diagram of its own. */
export function ComponentMap({ graph }: { graph: Graph }): ReactElement {
  const components = useMemo(() => findComponents(graph), [graph]);
  const shorten = useMemo(() => nameShortener(graph.objects.map(({ name }) => name)), [graph]);
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const [zoom, setZoom] = useState(100);
  const anyOpen = components.some(({ id }) => opened.has(id));
  const titles = new Map(components.map(({ id, title, workload }) => [id, workload ? shorten(title) : title]));
  const zoomBy = (steps: number): void => setZoom(ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom);

  function toggle(id: string): void {
    const next = new Set(opened);
    if (!next.delete(id)) next.add(id);
    setOpened(next);
  }

  return (
    <>
      <div className="map-tools">
        <span className="help">{plural(components.length, 'group')}. Unfold one to see its links.</span>
        <IconButton
          icon={anyOpen ? ChevronsDownUp : ChevronsUpDown}
          label={anyOpen ? 'Fold all groups' : 'Unfold all groups'}
          onClick={() => setOpened(new Set(anyOpen ? [] : titles.keys()))}
        />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(-1)} />
        <button type="button" className="zoom-level" title="Reset the zoom" onClick={() => setZoom(100)}>
          {zoom}%
        </button>
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(1)} />
      </div>
      <ul className="component-map" style={{ zoom: zoom / 100 }} data-far={zoom < 80 || undefined}>
        {components.map((component) => {
          const { id, title, workload, subchart, members, neighbours } = component;
          const open = opened.has(id);
          return (
            <li key={id} className="component" data-open={open || undefined} data-runs={workload && true}>
              <button type="button" aria-expanded={open} title={title} onClick={() => toggle(id)}>
                <span className="component-head">
                  <ChevronRight aria-hidden />
                  <strong>{titles.get(id)}</strong>
                  {subchart && <span className="tag">subchart</span>}
                  <span className="help">{presentIn(graph, component).length}</span>
                </span>{' '}
                {!open && <span className="help">{describeKinds(graph, component)}</span>}{' '}
                {neighbours.length > 0 && (
                  <span className="help component-links">
                    Linked with {neighbours.map((other) => titles.get(other)).join(', ')}
                  </span>
                )}
              </button>
              {open && <ComponentDiagram graph={graph} members={members} shorten={shorten} />}
            </li>
          );
        })}
      </ul>
    </>
  );
}

interface ComponentDiagramProps {
  graph: Graph;
  members: number[];
  shorten: (name: string) => string;
}

function ComponentDiagram({ graph, members, shorten }: ComponentDiagramProps): ReactElement {
  const part = useMemo(() => subgraph(graph, members), [graph, members]);
  return <Diagram graph={part} ownCount={members.length} shorten={shorten} />;
}

function presentIn({ objects }: Graph, { members }: Component): Graph['objects'] {
  return members.flatMap((index) => objects[index] ?? []).filter(({ line }) => line !== undefined);
}

/** Such as `Deployment, ConfigMap ×3, Service`: what runs first, and then the most numerous. */
function describeKinds(graph: Graph, component: Component): string {
  const weightOf = (objects: Graph['objects']): number =>
    objects[0]?.podSecurity ? graph.objects.length : objects.length;
  const kinds = [...groupBy(presentIn(graph, component), ({ kind }) => kind)]
    .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
    .map(([kind, { length }]) => (length > 1 ? `${kind}\u00a0×${length}` : kind));
  const rest = kinds.splice(MOST_KINDS_NAMED);
  return kinds.join(', ') + (rest.length ? ` and ${plural(rest.length, 'more kind')}` : '');
}
