import type { Rule } from '../rule.ts';

export const patchFailed: Rule = {
  id: 'patch-failed',
  severity: 'error',
  summary: 'Each patch and each entry of `images` can be read and applied. One that cannot is left out whole.',
  fix: 'Correct the patch, or remove it.',
};

export const patchUnmatched: Rule = {
  id: 'patch-unmatched',
  severity: 'warning',
  summary: 'Each patch is for at least one object, and each entry of `images` for at least one image.',
  fix: 'Correct what it names, or remove it.',
};

export const patchNoEffect: Rule = {
  id: 'patch-no-effect',
  severity: 'info',
  summary: 'A patch changes at least one of the objects that it is for.',
  fix: 'Change a value in it. Remove it if the addon now prints this itself.',
};

export const patchSideEffect: Rule = {
  id: 'patch-side-effect',
  severity: 'warning',
  summary: 'A strategic merge patch does what it says: kustomize neither passes over an item of a list nor drops one.',
  fix: 'Use a JSON patch, which changes only what it names.',
};

export const imageNotMirrored: Rule = {
  id: 'image-not-mirrored',
  severity: 'info',
  summary: 'With `imageMirror`, no image of another registry is left within a longer text, such as a config file.',
  fix: 'If the cluster pulls this image, set it with a value or a patch.',
};

export const PATCH_RULES: Rule[] = [patchFailed, patchUnmatched, patchNoEffect, patchSideEffect, imageNotMirrored];
