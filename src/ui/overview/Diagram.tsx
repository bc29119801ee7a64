import { type ComponentProps, type ReactElement, useId, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { plural } from '../components/plural.ts';
import { goToLine } from '../state/navigation.ts';
import type { Graph } from './components.ts';
import { arrangeTiers, findStacks, type Tier } from './tiers.ts';

/** With more links than this, only those of the object under the pointer are drawn. */
const MOST_LINKS_DRAWN = 40;

interface DiagramProps {
  graph: Graph;
  /** The objects past this many belong to other components, and are drawn faintly. */
  ownCount?: number;
  shorten?: (name: string) => string;
}

export function Diagram({ graph, ownCount = graph.objects.length, shorten }: DiagramProps): ReactElement {
  const { objects, links } = graph;
  const arrow = useId();
  const tiers = useMemo(
    () => arrangeTiers(graph).map((tier) => ({ ...tier, stacks: findStacks(graph, tier) })),
    [graph],
  );
  /** The stacks that are unfolded, by `stackId`. */
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  /** The links between boxes. A box is named by its object's index, or by the first of those in its stack. */
  const edges = useMemo(() => {
    const boxes = new Map<number, number>();
    for (const tier of tiers) {
      for (const [kind, stack] of tier.stacks) {
        if (!unfolded.has(stackId(tier, kind))) for (const index of stack) boxes.set(index, stack[0] as number);
      }
    }
    const between = links.map(({ from, to }) => ({ from: boxes.get(from) ?? from, to: boxes.get(to) ?? to }));
    return [...new Map(between.map((edge) => [`${edge.from} ${edge.to}`, edge])).values()];
  }, [tiers, links, unfolded]);
  const [active, setActive] = useState<number>();
  const frame = useRef<HTMLDivElement>(null);
  const [curves, setCurves] = useState<string[]>([]);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const node = (index: number): HTMLElement | null => element.querySelector(`[data-object="${index}"]`);
    const observer = new ResizeObserver(() => setCurves(edges.map(({ from, to }) => curve(node(from), node(to)))));
    observer.observe(element);
    return () => observer.disconnect();
  }, [edges]);

  const isActive = ({ from, to }: (typeof edges)[number]): boolean => from === active || to === active;
  const related = new Set(edges.filter(isActive).flatMap(({ from, to }) => [from, to]));
  const pointing = (index: number): ComponentProps<'button'> & Record<`data-${string}`, unknown> => ({
    'data-object': index,
    'data-related': related.has(index) || undefined,
    onPointerEnter: () => setActive(index),
    onPointerLeave: () => setActive(undefined),
    onFocus: () => setActive(index),
    onBlur: () => setActive(undefined),
  });

  function objectBox(index: number): ReactElement {
    const { kind, name = '', line } = objects[index] ?? {};
    const about = [
      `${kind} ${name}`,
      ...(line ? [] : ['not in these manifests']),
      ...(line && index >= ownCount ? ['in another group'] : []),
      ...links
        .filter(({ from }) => from === index)
        .map(({ label, to }) => `${label} ${objects[to]?.kind} ${objects[to]?.name}`),
    ];
    return (
      <li key={index}>
        <button
          type="button"
          className="node"
          data-foreign={index >= ownCount || undefined}
          aria-disabled={line === undefined}
          aria-label={about.join(', ')}
          title={about.join('\n')}
          onClick={() => line && goToLine(line)}
          {...pointing(index)}
        >
          <span className="help">{kind}</span> <span>{shorten?.(name) ?? name}</span>
        </button>
      </li>
    );
  }

  function stackBoxes(id: string, kind: string, stack: number[]): ReactElement[] {
    const open = unfolded.has(id);
    const toggle = (): void =>
      setUnfolded(new Set(open ? [...unfolded].filter((one) => one !== id) : [...unfolded, id]));
    return [
      <li key={id}>
        <button
          type="button"
          className="node stack"
          aria-expanded={open}
          onClick={toggle}
          {...(!open && pointing(stack[0] as number))}
        >
          <span className="help">{kind}</span> <span>{`${open ? 'Fold ' : ''}${plural(stack.length, 'object')}`}</span>
        </button>
      </li>,
      ...(open ? stack.map(objectBox) : []),
    ];
  }

  return (
    <div ref={frame} className="diagram">
      <svg aria-hidden="true">
        <marker id={arrow} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 8 4 0 8Z" fill="context-stroke" />
        </marker>
        {edges.map(
          (edge, index) =>
            (edges.length <= MOST_LINKS_DRAWN || isActive(edge)) && (
              <path
                key={`${edge.from} ${edge.to}`}
                d={curves[index]}
                className={isActive(edge) ? 'edge active' : 'edge'}
                markerEnd={`url(#${arrow})`}
              />
            ),
        )}
      </svg>
      {tiers.map((tier) => (
        <div key={tier.title} className="tier" data-tier={tier.title}>
          <h4>{tier.title}</h4>
          <ul>
            {tier.members.flatMap((index) => {
              const kind = objects[index]?.kind ?? '';
              const stack = tier.stacks.get(kind);
              if (!stack) return objectBox(index);
              return index === stack[0] ? stackBoxes(stackId(tier, kind), kind, stack) : [];
            })}
          </ul>
        </div>
      ))}
    </div>
  );
}

function stackId({ title }: Tier, kind: string): string {
  return `${title} ${kind}`;
}

/** From the edge of one box to the facing edge of the other. */
function curve(from: HTMLElement | null, to: HTMLElement | null): string {
  if (!from || !to) return '';
  const direction = Math.sign(to.offsetTop - from.offsetTop);
  const x1 = from.offsetLeft + from.offsetWidth / 2;
  const x2 = to.offsetLeft + to.offsetWidth / 2;
  const y1 = from.offsetTop + (direction >= 0 ? from.offsetHeight : 0);
  const y2 = to.offsetTop + (direction <= 0 ? to.offsetHeight : 0);
  const middle = direction ? (y1 + y2) / 2 : y1 + 24;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}
