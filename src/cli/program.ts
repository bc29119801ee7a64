import { existsSync } from 'node:fs';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { distance } from 'fastest-levenshtein';
import { version } from '../../package.json';
import { formatPlace, InputError } from '../data/input-error.ts';
import { TOOL_NAMES } from '../interop/export/request.ts';
import { TemplateError } from '../template/errors.ts';
import type { Context } from './context.ts';
import { SOURCE_HELP, withChartOptions, withSelection, withSource } from './options.ts';
import { EXIT, type Runtime, tell } from './runtime.ts';
import { DEFAULT_URL } from './serve/address.ts';

const FOOTER = `
Examples:
  addonsmith ./my-chart
  addonsmith check ./my-chart -f values.yaml --kube-version 1.31
  addonsmith render catalog:cert-manager -f values.yaml
  addonsmith check . --fail-on warning --format github
  helm get manifest my-release | addonsmith diff ./my-chart --release my-release --against -
  helm template ./my-chart | addonsmith check -

Exit status: 0 fine; 1 the render failed, or check, diff or bundle found an error; 2 wrong usage or unreadable input.`;

/** The file of one command. It is loaded only when the command runs. */
interface CommandModule {
  /** Gets the command's argument and options as `defineProgram` declares them, and gives the exit status. */
  run(argument: never, options: never, context: Context): number | Promise<number>;
}

type Action = (...given: unknown[]) => Promise<void>;

/** Runs one command line and gives its exit status. It never throws. */
export async function runCli(args: readonly string[], runtime: Runtime): Promise<number> {
  let status: number = EXIT.fine;
  const program = defineProgram(runtime, (load) => async (...given) => {
    const [{ run }, { createContext }] = await Promise.all([load(), import('./context.ts')]);
    const command = given.at(-1) as Command;
    status = await run(command.processedArgs[0] as never, command.opts() as never, createContext(runtime));
  });
  try {
    if (!args.some((word) => /^--repo(=|$)/.test(word))) refuseMisspeltCommand(args[0], program);
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    return reportFailure(error, runtime);
  }
}

/** `serve` is the default, and would take the word for its SOURCE. */
function refuseMisspeltCommand(word: string | undefined, { commands }: Command): void {
  const names = commands.map((command) => command.name());
  if (!word || !/^\w+$/.test(word) || names.includes(word) || existsSync(word)) return;
  const [meant] = names
    .filter((name) => distance(name, word) <= 2)
    .sort((a, b) => distance(a, word) - distance(b, word));
  if (meant) throw new InputError(`there is no command ${word}. Did you mean ${meant}?`);
}

function defineProgram(runtime: Runtime, lazy: (load: () => Promise<CommandModule>) => Action): Command {
  const program = new Command('addonsmith')
    .description('Configure Kubernetes addons: Helm charts, Kubespray roles and kOps templates.')
    .version(version)
    .enablePositionalOptions()
    .helpCommand(true)
    .addHelpText('after', FOOTER)
    .showHelpAfterError('Run "addonsmith --help" for the commands and their options.')
    .configureOutput({ writeOut: runtime.stdout, writeErr: runtime.stderr })
    .exitOverride();

  withChartOptions(program.command('serve', { isDefault: true }))
    .description('serve the app on 127.0.0.1 and print its URL (the default)')
    .argument('[SOURCE]', SOURCE_HELP)
    .option('--port <N>', 'the port; 0 takes a free one (default: 4173, or a free one)', parsePort)
    .action(lazy(() => import('./commands/serve.ts')));
  program
    .command('list')
    .description('list the built-in addons, or the catalogue')
    .option('--catalog', 'list the published charts that catalog:ID names')
    .option('--json', 'print JSON')
    .action(lazy(() => import('./commands/list.ts')));
  withSelection(withSource(program.command('render')))
    .description("print exactly what the addon's own tool would")
    .action(lazy(() => import('./commands/render.ts')));
  withSelection(withSource(program.command('check')))
    .description('print what is wrong with the values and the manifests')
    .addOption(
      new Option('--format <FORMAT>', 'what to print').choices(['text', 'json', 'sarif', 'github']).default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .addOption(
      new Option('--fail-on <SEVERITY>', 'the least finding that ends with status 1')
        .choices(['error', 'warning'])
        .default('error'),
    )
    .action(lazy(() => import('./commands/check.ts')));
  withSelection(withSource(program.command('diff')))
    .description('say what applying SOURCE would do to a cluster that runs another state')
    .option(
      '--against <SOURCE>',
      "what runs: another SOURCE, or a dump (helm get manifest, kubectl get -o yaml, Helm's release Secrets)",
    )
    .option('--against-env <NAME>', 'another environment of the project')
    .option('--against-ref <GIT_REF>', 'SOURCE and the values files as that git revision has them')
    .option('--against-version <VERSION>', 'another version of the published chart')
    .addOption(new Option('--format <FORMAT>', 'what to print').choices(['text', 'json', 'markdown']).default('text'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .action(lazy(() => import('./commands/diff.ts')));
  withSource(program.command('bundle'))
    .description('write a zip that installs with sh apply.sh')
    .requiredOption('-o, --output <FILE>', 'the zip to write (- for standard output)')
    .action(lazy(() => import('./commands/bundle.ts')));
  withSource(program.command('export'))
    .description('write a folder for Argo CD, Flux or helmfile')
    .addOption(new Option('--to <TOOL>', 'the tool').choices(Object.keys(TOOL_NAMES)).makeOptionMandatory())
    .requiredOption('-o, --output <DIR>', 'the folder to write, or to bring up to date')
    .option('--git-url <URL>', 'the repository that will hold DIR, where Argo CD must read manifests from it')
    .option('--git-path <PATH>', "DIR's path in that repository (default: its path in the checkout that it is in)")
    .action(lazy(() => import('./commands/export.ts')));
  withSource(program.command('link'))
    .description('print a share link')
    .option('--base <URL>', 'where the app is served', DEFAULT_URL)
    .action(lazy(() => import('./commands/link.ts')));
  program
    .command('import')
    .description("make a project of Flux, Argo CD or helmfile releases, or of Helm's release Secrets")
    .argument('<PATH>', 'a file, a folder, or - for standard input')
    .requiredOption('-o, --output <DIR>', "the project's folder; it refers to the imported files that lie within it")
    .option('--kube-version <VERSION>', 'the target (default: the newest)')
    .action(lazy(() => import('./commands/import.ts')));
  return program;
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function reportFailure(error: unknown, runtime: Runtime): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  if (error instanceof InputError || error instanceof TemplateError) {
    const place = formatPlace(error instanceof InputError ? error.place : (error.span ?? {}));
    tell(runtime, place ? `${place}: ${error.message}` : error.message);
    return error instanceof InputError ? EXIT.usage : EXIT.failed;
  }
  tell(
    runtime,
    `Addonsmith itself failed, which is no fault of your input: ${error instanceof Error ? error.message : error}`,
  );
  return EXIT.failed;
}
