description: "A flag's last step makes every search a fuzzy one, and the index runs out of CPU."
vendors: [prometheus, alertmanager, loki, grafana, jaeger, github]
services:
  jobs-site: {calls: [job-search], endpoints: [GET /jobs], usual: {traffic: 210, latency: 0.3}}
  job-search: {calls: [jobs-opensearch], endpoints: [GET /search], usual: {traffic: 190, latency: 0.16}}
  job-indexer: {calls: [jobs-opensearch], endpoints: [consume postings], usual: {traffic: 12}}
  jobs-opensearch: {quiet: true, usual: {traffic: 205, latency: 0.08, cpu: 5}}
series:
  - {service: jobs-opensearch, family: cpu, levels: {182m: 5, 178m: 6.1, 25m: 6.1, 22m: 23.6}}
  - {service: jobs-opensearch, family: latency, levels: {25m: 0.08, 21m: 3.8}}
  - {service: job-search, family: latency, levels: {25m: 0.16, 21m: 4}}
  - {service: job-search, family: errors, levels: {23m: 0.05, 20m: 16}}
  - {service: jobs-site, family: latency, levels: {25m: 0.3, 21m: 4.2}}
logs:
  - service: jobs-opensearch
    level: warn
    count: 140
    since: 24m
    message: >-
      [WARN ][i.s.s.query] [postings][{n}] took[3.{n}s], source[multi_match fields=* fuzziness=2 prefix_length=0]
  - service: job-search
    level: error
    count: 130
    since: 22m
    message: "opensearchpy.exceptions.TransportError: TransportError(429, 'rejected_execution_exception')"
spans:
  - service: job-search
    count: 40
    since: 22m
    resource: GET /search
    seconds: 3.6
    children: [{service: jobs-opensearch, resource: POST /postings/_search, seconds: 3.5}]
changes:
  - {service: job-search, ago: 3h, kind: flag, author: anouk, title: "forgive-typos: 0% to 5%"}
  - {service: job-search, ago: 25m, kind: flag, author: anouk, title: "forgive-typos: 5% to 100%"}
commits:
  job-search:
    - ago: 4d
      author: anouk
      message: Forgive typos behind a flag
      version: v7.2.0
      deployed: 4d
      files:
        search/query.py: |
          def build(text, user):
              if flags.on('forgive-typos', user):
                  return MultiMatch(query=text, fields=['*'], fuzziness=2)
              return Match(title=text)
  job-indexer:
    - ago: 12d
      author: levi
      message: Index postings
      version: v1.30.0
      deployed: 12d
      files:
        indexer/log.py: |
          PREFIX = 'idx'
    - ago: 2h
      author: levi
      message: Spell out the log prefix
      version: v1.30.1
      deployed: 36m
      files:
        indexer/log.py: |
          PREFIX = 'indexer'
monitors:
  - {title: JobsSiteSlow, service: jobs-site, family: latency, threshold: 2, sender: alertmanager, fired: 15m}
expected:
  cause: "forgive-typos went to 100% on job-search, and its fuzzy queries saturate the search cluster."
  service: job-search
  mentions: [[forgive-typos, forgive typos]]
  innocent: [v1.30.1]
