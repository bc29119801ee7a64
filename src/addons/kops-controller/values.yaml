# values.schema.json describes every value. The cluster's own come from its manifest.

kopsVersion: 1.36.2
