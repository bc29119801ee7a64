import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Overview } from '../../kube/overview/overview.ts';
import { goToLine } from '../state/navigation.ts';
import { arrangeTiers } from './tiers.ts';

/** With more links than this, only those of the object under the pointer are drawn. */
const MOST_LINKS_DRAWN = 40;

export function Diagram({ overview }: { overview: Overview }): ReactElement {
  const { objects, links } = overview;
  const tiers = useMemo(() => arrangeTiers(overview), [overview]);
  const [active, setActive] = useState<number>();
  const frame = useRef<HTMLDivElement>(null);
  const [curves, setCurves] = useState<string[]>([]);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const node = (index: number): HTMLElement | null => element.querySelector(`[data-object="${index}"]`);
    const observer = new ResizeObserver(() => setCurves(links.map(({ from, to }) => curve(node(from), node(to)))));
    observer.observe(element);
    return () => observer.disconnect();
  }, [links]);

  const touches = (index: number | undefined, { from, to }: Overview['links'][number]): boolean =>
    from === index || to === index;
  const relations = (index: number): string[] =>
    links
      .filter(({ from }) => from === index)
      .map(({ label, to }) => `${label} ${objects[to]?.kind} ${objects[to]?.name}`);

  return (
    <div ref={frame} className="diagram">
      <svg aria-hidden="true">
        <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 8 4 0 8Z" fill="context-stroke" />
        </marker>
        {links.map(
          (link, index) =>
            (links.length <= MOST_LINKS_DRAWN || touches(active, link)) && (
              <path
                key={`${link.from} ${link.to} ${link.label}`}
                d={curves[index]}
                className={touches(active, link) ? 'edge active' : 'edge'}
                markerEnd="url(#arrow)"
              />
            ),
        )}
      </svg>
      {tiers.map(({ title, members }) => (
        <div key={title} className="tier" data-tier={title}>
          <h4>{title}</h4>
          <ul>
            {members.map((index) => {
              const { kind, name, line } = objects[index] ?? {};
              const about = [`${kind} ${name}`, ...(line ? [] : ['not in these manifests']), ...relations(index)];
              return (
                <li key={index}>
                  <button
                    type="button"
                    className="node"
                    data-object={index}
                    data-related={links.some((link) => touches(active, link) && touches(index, link)) || undefined}
                    aria-disabled={line === undefined}
                    aria-label={about.join(', ')}
                    title={about.join('\n')}
                    onClick={() => line && goToLine(line)}
                    onPointerEnter={() => setActive(index)}
                    onPointerLeave={() => setActive(undefined)}
                    onFocus={() => setActive(index)}
                    onBlur={() => setActive(undefined)}
                  >
                    <span className="help">{kind}</span> <span>{name}</span>
                  </button>
                </li>
              );
            })}
          </ul>
        </div>
      ))}
    </div>
  );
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
