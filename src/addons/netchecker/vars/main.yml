---
# The cluster's version without its "v", which the version test cannot compare with a digit.
target_version: "{{ kube_version | default('1.36') | string | regex_replace('^v', '') }}"
netchecker_has_priority_classes: "{{ target_version is version('1.11.1', '>=') }}"
netchecker_os_label: "{{ 'kubernetes.io/os' if target_version is version('1.14', '>=') else 'beta.kubernetes.io/os' }}"
