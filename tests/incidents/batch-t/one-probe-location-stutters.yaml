description: One synthetic location misses a few checks while real users are fine.
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  uptime-probe:
    calls: [donate-web]
    quiet: true
    usual: {traffic: 0.3, errors: 0}
    parts:
      - {labels: {location: dublin}}
      - {labels: {location: ohio}}
      - {labels: {location: sydney}, levels: {errors: {11m: 0, 10m: 0.05, 8m: 0.05, 7m: 0}}}
  donate-web: {calls: [pledges], endpoints: [GET /, POST /donate], usual: {traffic: 42, latency: 0.2}}
  pledges: {endpoints: [POST /pledges], usual: {traffic: 6}}
logs:
  - service: uptime-probe
    level: warn
    count: 3
    since: 10m
    until: 7m
    message: "check homepage location=sydney attempt=1 net::ERR_NETWORK_CHANGED; attempt=2 passed"
  - service: uptime-probe
    level: info
    count: 120
    since: 2h
    message: "check homepage location={place} passed in {ms}ms"
    values: {place: [dublin, ohio, sydney]}
commits:
  donate-web:
    - ago: 7d
      author: wrenna
      message: Add the trustees
      version: v3.2.0
      deployed: 7d
      files:
        content/about.md: |
          We have six trustees.
    - ago: 2h
      author: wrenna
      message: Welcome a trustee
      version: v3.2.1
      deployed: 70m
      files:
        content/about.md: |
          We have seven trustees.
monitors:
  - title: "[Synthetics] homepage check failed"
    service: uptime-probe
    family: errors
    threshold: 0.02
    fired: 9m
    resolved: 5m
expected:
  cause: Three first attempts failed at one probe location and passed on retry; the site never changed.
  inconclusive: true
