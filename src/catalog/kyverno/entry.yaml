title: Kyverno
description: Checks, changes and generates objects by policy.
purpose: Security
keywords: admission policies
repository: https://kyverno.github.io/kyverno
chart: kyverno
version: 3.9.0
namespace: kyverno
docs: https://kyverno.io/docs/
origins: [kyverno.io, github.com/kyverno]
