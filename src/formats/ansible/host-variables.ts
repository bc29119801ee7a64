/** The names of the variables in which Ansible describes the inventory. */
export const GROUPS = 'groups';
export const HOSTVARS = 'hostvars';
export const HOSTNAME = 'inventory_hostname';
