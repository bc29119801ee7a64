import fc from 'fast-check';
import { gzipSync, strFromU8, strToU8, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { expect, test } from 'vitest';
import { isArchive, unpackArchive } from './archive.ts';
import { InputError } from './input-error.ts';

function tar(files: Record<string, string>): Promise<Uint8Array> {
  return packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));
}

function unpack(bytes: Uint8Array): Record<string, string> {
  return Object.fromEntries([...unpackArchive(bytes)].map(([name, content]) => [name, strFromU8(content)]));
}

/** The tar with its first entry turned into another type. */
function retype(bytes: Uint8Array, type: string): Uint8Array {
  const sum = Number.parseInt(strFromU8(bytes.subarray(148, 154)), 8) - (bytes[156] as number) + type.charCodeAt(0);
  bytes.set(strToU8(`${sum.toString(8).padStart(6, '0')}\0 ${type}`), 148);
  return bytes;
}

const FILES = { 'c/Chart.yaml': 'name: c', [`c/${'folder/'.repeat(18)}a`]: 'ustar', [`c/${'é'.repeat(200)}`]: 'PAX' };
const TAR = await tar(FILES);
const TGZ = gzipSync(TAR);
const STORED_ZIP = zipSync({ a: strToU8('text') }, { level: 0 });
const ZIP = zipSync(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, strToU8(text)])));

test.each([
  ['a tar', TAR],
  ['a tgz', TGZ],
  ['a tgz padded with zeros', new Uint8Array([...TGZ, ...new Uint8Array(100)])],
  ['a tgz in two members', new Uint8Array([...gzipSync(TAR.subarray(0, 700)), ...gzipSync(TAR.subarray(700))])],
  ['a zip', ZIP],
])('unpacks %s with long names', (_name, bytes) => {
  expect(isArchive(bytes)).toBe(true);
  expect(unpack(bytes)).toEqual(FILES);
});

test('takes a GNU long name from the entry before', async () => {
  const name = 'n'.repeat(300);
  expect(unpack(retype(await tar({ link: `${name}\0`, short: 'x' }), 'L'))).toEqual({ [name]: 'x' });
});

test('passes over links, folders and resource forks', async () => {
  expect(unpack(retype(await tar({ link: '', './a': 'x', 'c/._a': 'fork' }), '2'))).toEqual({ a: 'x' });
  expect(unpack(zipSync({ c: { a: strToU8('x') } }))).toEqual({ 'c/a': 'x' });
});

test.each([
  ['text', strToU8('name: c'), /not a .tgz/],
  ['gzipped text', gzipSync(strToU8('name: c')), /not a .tgz/],
  ['a cut tgz', TGZ.subarray(0, TGZ.length - 30), /damaged/],
  ['a wrong checksum', TGZ.with(-6, (TGZ.at(-6) as number) ^ 1), /damaged/],
  ['a cut tar', TAR.subarray(0, 515), /ends in the middle of c\/Chart.yaml/],
  ['a cut zip', ZIP.subarray(0, 100), /damaged/],
  ['an altered zip', STORED_ZIP.with(32, 0), /damaged/],
  ['a zip that understates a size', STORED_ZIP.with(-22 - 47 + 24, 1), /damaged/],
  ['a zip that inflates past its claim', zipSync({ a: new Uint8Array(2 ** 16 + 1) }).with(-22 - 47 + 26, 0), /claims/],
  ['a path upwards', zipSync({ 'c/../../x': strToU8('') }), /leaves its folder/],
  ['an endless path', await tar({ [`${'a/'.repeat(9999)}a`]: '' }), /limit of 1024 characters/],
  ['an absolute path', await tar({ '/etc/x': '' }), /leaves its folder/],
  ['a Windows path upwards', await tar({ 'c\\..\\..\\x': '' }), /leaves its folder/],
  [
    'too many files',
    zipSync(Object.fromEntries(Array.from({ length: 10_001 }, (_, n) => [n, strToU8('')])), { level: 0 }),
    /10,000/,
  ],
])('refuses %s', (_name, bytes, message) => {
  expect(() => unpackArchive(bytes)).toThrow(message);
});

test('refuses inflation past the limit', () => {
  const member = Buffer.from(gzipSync(new Uint8Array(2 ** 20)));
  expect(() => unpackArchive(Buffer.concat(Array(200).fill(member)))).toThrow(/limit of 100 MB/);
});

test('an altered archive gives files or an input error', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.constantFrom(TAR, TGZ, ZIP), edits, (original, changes) => {
    const bytes = original.slice();
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    try {
      const files = unpack(bytes);
      if (original === TGZ) expect(files).toEqual(FILES);
      if (original === ZIP) expect(Object.values(FILES)).toEqual(expect.arrayContaining(Object.values(files)));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 5, numRuns: Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 400) });
}, 600_000);
