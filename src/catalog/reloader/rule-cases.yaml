replicas-without-leader:
  fires:
    reloader:
      deployment:
        replicas: 2
nothing-to-watch:
  fires:
    reloader:
      ignoreSecrets: true
      ignoreConfigMaps: true
namespace-filter-unused:
  fires:
    reloader:
      watchGlobally: false
      namespaceSelector: reload
