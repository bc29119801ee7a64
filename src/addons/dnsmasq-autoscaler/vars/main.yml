---
# The cluster's version without its "v", which the version test cannot compare with a digit.
target_version: "{{ kube_version | default('1.36') | string | regex_replace('^v', '') }}"
