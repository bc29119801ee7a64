import { existsSync } from 'node:fs';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { distance } from 'fastest-levenshtein';
import { version } from '../../package.json';
import { formatPlace, InputError } from '../data/input-error.ts';
import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';
import { TemplateError } from '../template/errors.ts';
import { bundle, check, link, list, render } from './commands.ts';
import { type Context, createContext, EXIT, type Host } from './context.ts';
import { DEFAULT_URL, serve } from './serve.ts';

const SOURCE_HELP =
  "a built-in's id, a chart (folder or .tgz), a role folder, one template (.j2, .template), a share link, a bundle, or plain manifests (- for standard input)";
const FOOTER = `
Examples:
  addonsmith ./my-chart
  addonsmith check ./my-chart -f values.yaml --kube-version 1.31
  helm template ./my-chart | addonsmith check -

Exit status: 0 fine; 1 the render failed, or check or bundle found an error; 2 wrong usage or unreadable input.`;

/** Runs one command line and gives its exit status. It never throws. */
export async function runCli(args: readonly string[], host: Host): Promise<number> {
  const context = createContext(host);
  let status: number = EXIT.fine;
  const program = defineProgram(context, async (result) => {
    status = await result;
  });
  try {
    refuseMisspeltCommand(args[0], program);
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    return reportFailure(error, context);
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

function defineProgram(context: Context, finish: (status: number | Promise<number>) => Promise<void>): Command {
  const program = new Command('addonsmith')
    .description('Configure Kubernetes addons: Helm charts, Kubespray roles and kOps templates.')
    .version(version)
    .enablePositionalOptions()
    .helpCommand(true)
    .addHelpText('after', FOOTER)
    .showHelpAfterError('Run "addonsmith --help" for the commands and their options.')
    .configureOutput({ writeOut: context.stdout, writeErr: context.stderr })
    .exitOverride();

  program
    .command('serve', { isDefault: true })
    .description('serve the app on 127.0.0.1 and print its URL (the default)')
    .argument('[SOURCE]', SOURCE_HELP)
    .option('--port <N>', 'the port; 0 takes a free one (default: 4173, or a free one)', parsePort)
    .action((source, options) => finish(serve(source, options, context)));
  program
    .command('list')
    .description('list the built-in addons')
    .option('--json', 'print JSON')
    .action((options) => finish(list(options, context)));
  withSource(program.command('render'))
    .description("print exactly what the addon's own tool would")
    .action((source, options) => finish(render(source, options, context)));
  withSource(program.command('check'))
    .description('print what is wrong with the values and the manifests')
    .option('--json', 'print JSON')
    .action((source, options) => finish(check(source, options, context)));
  withSource(program.command('bundle'))
    .description('write a zip for kubectl apply -k')
    .requiredOption('-o, --output <FILE>', 'the zip to write (- for standard output)')
    .action((source, options) => finish(bundle(source, options, context)));
  withSource(program.command('link'))
    .description('print a share link')
    .option('--base <URL>', 'where the app is served', DEFAULT_URL)
    .action((source, options) => finish(link(source, options, context)));
  return program;
}

function withSource(command: Command): Command {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return command
    .argument('<SOURCE>', SOURCE_HELP)
    .option('-f, --values <FILE>', 'a values file, an inventory or a kOps cluster; repeatable, later wins', collect)
    .option('--set <KEY=VALUE>', 'one value; repeatable, wins over files', collect)
    .option('-n, --namespace <NAMESPACE>', "the namespace (default: a built-in's own, or default)")
    .option('--release <NAME>', "the Helm release (default: the chart's name)")
    .option('--kube-version <VERSION>', `the target (default: the one in the values, or ${NEWEST_KUBE_VERSION})`)
    .option('--upgrade', 'rewrite what the target version has removed');
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function reportFailure(error: unknown, { tell }: Context): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  if (error instanceof InputError || error instanceof TemplateError) {
    const place = formatPlace(error instanceof InputError ? error.place : (error.span ?? {}));
    tell(place ? `${place}: ${error.message}` : error.message);
    return error instanceof InputError ? EXIT.usage : EXIT.failed;
  }
  tell(`Addonsmith itself failed, which is no fault of your input: ${error instanceof Error ? error.message : error}`);
  return EXIT.failed;
}
