---
- name: Create the manifest folder
  ansible.builtin.file:
    path: "{{ metrics_server_manifest_dir }}"
    state: directory
    mode: "0755"

- name: Bring the manifests up to date
  vars:
    manifests:
      - file: rbac.yaml
      - file: resizer.yaml
        wanted: "{{ metrics_server_resizer | bool }}"
      - file: service.yaml
      - file: deployment.yaml
      - file: disruption-budget.yaml
        wanted: "{{ metrics_server_replicas | int > 1 }}"
      - file: api-service.yaml
      - file: service-monitor.yaml
        wanted: "{{ metrics_server_service_monitor | bool }}"
  block:
    - name: Write the manifests
      ansible.builtin.template:
        src: "{{ item.file }}.j2"
        dest: "{{ metrics_server_manifest_dir }}/{{ item.file }}"
        mode: "0644"
      loop: "{{ manifests }}"
      when: item.wanted | default(true)

    - name: Remove the manifests that are switched off
      ansible.builtin.file:
        path: "{{ metrics_server_manifest_dir }}/{{ item.file }}"
        state: absent
      loop: "{{ manifests }}"
      when: not item.wanted | default(true)
