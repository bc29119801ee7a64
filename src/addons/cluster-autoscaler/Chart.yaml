apiVersion: v2
name: cluster-autoscaler
description: Adds nodes when pods cannot be scheduled, and removes nodes that stand idle.
type: application
version: 1.0.0
