import type { Finding } from '../../../data/finding.ts';
import type { Json } from '../../../data/json.ts';
import { formatPath, getAt, type Path } from '../../../data/path.ts';
import type { Budget } from '../../../template/budget.ts';
import {
  compareStrings,
  formatFloat,
  GoMap,
  type Mutation,
  type Reads,
  type Run,
  removeText,
  type TemplateSet,
  traced,
} from '../../../template/go/index.ts';
import type { TracedText } from '../../../template/trace.ts';
import type { PlacedChart } from '../chart/dependencies.ts';
import { type HelmRunOptions, NO_VALUE, refuseAbsentFuncs } from '../funcs/funcs.ts';
import type { Profile } from '../profile.ts';
import { lookUp } from './lookup.ts';
import type { Release } from './scopes.ts';

const NOTES_PER_FILE = 100;

export interface TemplateFile {
  /** As in `# Source:`, such as `app/charts/redis/templates/service.yaml`. */
  name: string;
  text: string;
  owner: PlacedChart;
}

export interface FileResult {
  output: TracedText;
  reads: Reads;
  mutations: readonly Mutation[];
  notes: Finding[];
  usedSeed: boolean;
}

/** A library chart gives only its helpers. */
export function templateFiles(owner: PlacedChart): TemplateFile[] {
  return [...owner.chart.templates]
    .filter(([path]) => owner.chart.metadata.type !== 'library' || isHelper(path))
    .map(([path, text]) => ({ name: `${owner.folder}/${path}`, text, owner }));
}

export function isHelper(path: string): boolean {
  return /(^|\/)_[^/]*$/.test(path);
}

/** The parsed templates of the charts that are switched on. */
export class Program {
  /** The files that print, in the order in which Helm runs them. */
  readonly files: readonly TemplateFile[];

  /** `templates` is empty, and gets the files. Throws a `TemplateError`. */
  constructor(
    charts: readonly PlacedChart[],
    private readonly templates: TemplateSet,
    profile: Profile,
  ) {
    // Deepest first and backwards by name. Of two definitions the later wins, so a parent's replaces a subchart's.
    const depth = ({ name }: TemplateFile): number => name.split('/').length;
    const byName = new Map(charts.flatMap(templateFiles).map((file) => [file.name, file]));
    const files = [...byName.values()].sort((a, b) => depth(b) - depth(a) || compareStrings(b.name, a.name));
    for (const { name, text } of files) {
      refuseAbsentFuncs(name, text, profile);
      this.templates.parse(name, text);
    }
    this.files = files.filter(({ name }) => !isHelper(name));
  }

  /** Throws a `TemplateError`. */
  execute({ name }: TemplateFile, scope: GoMap, budget: Budget, seed: Uint8Array, release: Release): FileResult {
    const notes: Finding[] = [];
    const note = (finding: Finding): void => {
      if (notes.length < NOTES_PER_FILE) notes.push(finding);
    };
    const options: HelmRunOptions = {
      budget,
      seed,
      profile: release.profile,
      missingKey: 'zero',
      onExponent: (text, field, run) => {
        if (field) note(exponentNote(run, text, field));
      },
      lookUp(run, query) {
        if (release.cluster) return lookUp(run, query, release);
        note(lookupNote(run, query.kind));
        return new GoMap();
      },
    };
    const { output, reads, mutations, usedSeed } = this.templates.execute(name, traced(scope), options);
    return { output: removeText(output, NO_VALUE), reads, mutations, notes, usedSeed };
  }
}

function lookupNote(run: Run, kind: string): Finding {
  return {
    severity: 'info',
    rule: 'helm-lookup',
    message: `The chart looks for an existing ${kind} in the cluster. Here, as under helm template, it finds none.`,
    fix: 'If the cluster has one, helm upgrade may print something else, such as the password that is in use. Compare with a dump of the cluster to see it.',
    template: run.origin(),
  };
}

function exponentNote(run: Run, text: string, field: Path): Finding {
  const digits = formatFloat(Number(text), 'f');
  return {
    severity: 'warning',
    rule: 'helm-exponent',
    message: `Helm prints the number in ${formatPath(field)} as ${text}, which many programs do not read as ${digits}.`,
    fix: `Write it in quotes, as "${digits}".`,
    field,
    suggestion: digits,
    template: run.origin(),
  };
}

/**
 * Whether a note on an exponent is about a number that the chart computed, such as the bytes of `512Mi`. Quoting the
 * field would not change how that prints, and the suggestion would replace the user's value with another.
 */
export function isAboutComputedNumber({ rule, field = [], suggestion }: Finding, values: Json): boolean {
  const own = rule === 'helm-exponent' ? getAt(values, field) : undefined;
  return own !== undefined && own !== Number(suggestion);
}
