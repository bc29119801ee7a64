---
# Versions without their "v", which the version test cannot compare with a digit.
target_version: "{{ kube_version | default('1.36') | string | regex_replace('^v', '') }}"
metrics_server_release: "{{ metrics_server_version | string | regex_replace('^v', '') }}"
