---
- name: Create the manifest folder
  ansible.builtin.file:
    path: "{{ netchecker_manifest_dir }}"
    state: directory
    mode: "0755"

- name: Bring the manifests up to date
  vars:
    manifests:
      - file: priority-class.yaml
        wanted: "{{ netchecker_has_priority_classes and netcheck_namespace != 'kube-system' }}"
      - file: rbac.yaml
      - file: server.yaml
      - file: agents.yaml
  block:
    - name: Write the manifests
      ansible.builtin.template:
        src: "{{ item.file }}.j2"
        dest: "{{ netchecker_manifest_dir }}/{{ item.file }}"
        mode: "0644"
      loop: "{{ manifests }}"
      when: item.wanted | default(true)

    - name: Remove the manifests that are switched off
      ansible.builtin.file:
        path: "{{ netchecker_manifest_dir }}/{{ item.file }}"
        state: absent
      loop: "{{ manifests }}"
      when: not item.wanted | default(true)
