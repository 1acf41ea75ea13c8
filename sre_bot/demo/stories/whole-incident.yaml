description: A deploy takes the blame for a flag's errors, until a person clears it and turns the flag off.
follow_up: what do you remember?
vendors: [datadog, sentry, github, pagerduty]

config:
  # The story's clock jumps ahead, so a watch has to look often.
  watch: {every: 1s}
  services:
    checkout: {owner: team-checkout, depends_on: [pricing]}

services:
  checkout:
    calls: [pricing]
    team: checkout
    on_call: dev-ada
    endpoints: [POST /checkout, GET /cart]
    usual: {traffic: 40, errors: 0.02, latency: 0.3}
  pricing:
    team: pricing
    endpoints: [GET /prices]

series:
  - {service: checkout, family: errors, levels: {27m: 0.02, 26m: 5.6, 12m: 5.6, 11m: 0.02}}

errors:
  - service: checkout
    type: KeyError
    message: "'region'"
    endpoint: POST /checkout
    frames:
      - {path: /app/checkout/totals.py, line: 9, function: total}
    users: 900
    bursts:
      - {count: 1500, since: 27m, until: 12m}

changes:
  - {service: checkout, ago: 31m, kind: flag, author: dev-cy, title: "regional-tax: turned on"}
  - {service: checkout, ago: 12m, kind: flag, author: dana, title: "regional-tax: turned off"}

commits:
  checkout:
    - ago: 9d
      author: dev-cy
      message: Work out tax by region, behind a flag
      version: v3.7.0
      deployed: 9d
      files:
        README.md: "# checkout\n"
        checkout/totals.py: |
          from checkout import tax


          def total(cart, address):
              amount = sum(line.price for line in cart.lines)
              if tax.is_flat(cart):
                  return amount * tax.FLAT_RATE
              # Rates differ by region.
              return amount * tax.rate(address["region"])
    - ago: 50m
      author: dev-bo
      message: Round totals to whole cents
      pull_request: 512
      version: v3.8.0
      deployed: 28m
      files:
        checkout/totals.py: |
          from checkout import tax


          def total(cart, address):
              amount = sum(line.price for line in cart.lines)
              if tax.is_flat(cart):
                  return round(amount * tax.FLAT_RATE, 2)
              # Rates differ by region.
              return round(amount * tax.rate(address["region"]), 2)

monitors:
  - {title: checkout error rate is high, service: checkout, family: errors, threshold: 1, fired: 22m, resolved: 6m, message: Checkouts are failing.}

expected:
  cause: The flag regional-tax sent addresses with no region down a path that needs one.
  service: checkout
  mentions: [regional-tax]
  innocent: [v3.8.0]
