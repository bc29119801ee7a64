import { expect, test } from 'vitest';
import { decodeText } from './text.ts';

const TEXT = 'a: 1\nname: Zoë \ufffd\n';
const WINDOWS_1252 = Buffer.from('a: 1\nname: Zoë\n', 'latin1');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('reads %s', (_name, bytes) => {
  expect(decodeText(bytes, { strict: true })).toBe(TEXT);
});

test('refuses another encoding at its line where it is strict', () => {
  expect(() => decodeText(WINDOWS_1252, { strict: true })).toThrow(
    expect.objectContaining({ message: expect.stringContaining('Windows-1252'), place: { line: 2 } }),
  );
  expect(decodeText(WINDOWS_1252)).toBe('a: 1\nname: Zo\ufffd\n');
});

test('keeps a mark where the encoding is given', () => {
  expect(decodeText(Buffer.from('\ufeffa'), { encoding: 'utf-8' })).toBe('\ufeffa');
});
