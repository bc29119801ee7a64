import type { Format } from '../addon.ts';
import { findEntries } from './layout.ts';
import { loadRoleAddon } from './load.ts';
import { selectRole } from './role.ts';

/** An Ansible role, a role of a Kubespray checkout, or one Jinja template. */
export const ansibleFormat: Format = { entries: findEntries, select: selectRole, load: loadRoleAddon };
