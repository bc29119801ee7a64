/** The pieces from which oversized inputs are made. */
import { deflateRawSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { packTar } from 'modern-tar';

export type Folder = Record<string, string | Uint8Array>;

export interface Upload {
  name: string;
  content: string | Uint8Array;
}

export const MB = 2 ** 20;

export function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
}

export function many(count: number, file: (index: number) => Folder): Folder {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => Object.entries(file(index))).flat());
}

export function configMap(name: string): string {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
}

/** YAML in which each of the levels holds the one before it nine times. */
export function aliases(levels: number, wrap = (list: string): string => list): string {
  return `a0: &a0 {}\n${lines(levels, (at) => `a${at + 1}: &a${at + 1} ${wrap(`[${`*a${at},`.repeat(9)}]`)}`)}`;
}

export function indent(text: string, width: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(width));
}

export function nested(levels: number): string {
  return `a: ${'{a: '.repeat(levels - 1)}1${'}'.repeat(levels - 1)}\n`;
}

/** Values of about this size, in lines of a thousand characters. */
export function longValues(bytes: number): string {
  return `long:\n${lines(bytes / 1000, (at) => `  key${at}: `.padEnd(999, 'x'))}`;
}

/** A chart with one value, `a`. */
export function chartFolder(template: string, more: Folder = {}, name = 'big'): Folder {
  const metadata = `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
  return { 'Chart.yaml': metadata, 'values.yaml': 'a: x\n', 'templates/main.yaml': template, ...more };
}

export function chart(template: string, more: Folder = {}): Upload {
  return zip(chartFolder(template, more));
}

export function role(template: string, more: Folder = {}): Upload {
  return zip({ 'defaults/main.yml': 'a: x\n', 'templates/main.yml.j2': template, ...more });
}

export function zip(folder: Folder): Upload & { content: Buffer } {
  const files = Object.entries(folder).map(([path, content]) => [`big/${path}`, Buffer.from(content)]);
  return { name: 'big.zip', content: Buffer.from(zipSync(Object.fromEntries(files), { level: 1 })) };
}

export async function tgz(folder: Folder): Promise<Upload> {
  const entries = Object.entries(folder).map(([path, content]) => {
    const body = Buffer.from(content);
    return { header: { name: `big/${path}`, size: body.length }, body };
  });
  return { name: 'big.tgz', content: gzipSync(await packTar(entries), { level: 1 }) };
}

/** The fragment of a link to copies of metrics-server, keyed `copy-0` and so on, that all have these values. */
export function link(values: string, copies = 1): string {
  const source = { kind: 'builtin', id: 'metrics-server' };
  const addons = Array.from({ length: copies }, (_, at) => ({ key: `copy-${at}`, source, values }));
  return `#v1.${deflateRawSync(JSON.stringify({ format: 1, kubeVersion: '1.31', addons })).toString('base64url')}`;
}
