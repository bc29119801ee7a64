---
- name: Create the manifest folder
  ansible.builtin.file:
    path: "{{ dnsmasq_autoscaler_manifest_dir }}"
    state: directory
    mode: "0755"

- name: Write the manifests
  ansible.builtin.template:
    src: "{{ item }}.j2"
    dest: "{{ dnsmasq_autoscaler_manifest_dir }}/{{ item }}"
    mode: "0644"
  loop:
    - rbac.yaml
    - autoscaler.yaml
