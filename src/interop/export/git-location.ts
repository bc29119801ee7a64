import { isSafePath } from '../../data/files.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';

const WEB_ADDRESS = /^https?:\/\/[^\s/]+\/\S+$/i;
const SSH_ADDRESS = /^(ssh:\/\/([\w.-]+@)?[\w.-]+(:\d+)?\/|[\w.-]+@[\w.-]+:)\S+$/;

/** Why a text cannot be the address of a git repository, as the end of a sentence. */
export function gitUrlFault(url: string): string | undefined {
  if (!WEB_ADDRESS.test(url)) {
    return SSH_ADDRESS.test(url) ? undefined : 'must be what git clone takes: https://HOST/PATH or git@HOST:PATH';
  }
  return withoutCredentials(url) === url ? undefined : 'must hold no login, since it is written to tracked files';
}

/** Why a text cannot be a folder of a git repository, as the end of a sentence. */
export function gitPathFault(path: string): string | undefined {
  const plain = withinGit(path);
  return path && (plain === '' || isSafePath(plain)) && !/^\/|[\\\p{Cc}]/u.test(path)
    ? undefined
    : 'must lead down from the root of the repository, as clusters/addons does. The root itself is .';
}

/** The parts as one path from the root of the repository, without `.` or empty steps. */
export function withinGit(...parts: string[]): string {
  return parts
    .flatMap((part) => part.split('/'))
    .filter((step) => step !== '' && step !== '.')
    .join('/');
}
