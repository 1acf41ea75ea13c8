description: A minute of connection resets ends before anyone looks.
vendors: [datadog, github]
services:
  recipes-api: {calls: [pantry, nutrition], endpoints: [GET /recipes], usual: {traffic: 210}}
  pantry: {endpoints: [GET /items], usual: {traffic: 120}}
  nutrition: {endpoints: [GET /facts], usual: {traffic: 90}}
series:
  - {service: recipes-api, family: errors, levels: {14m: 0.08, 13m: 6.5, 12m: 0.08}}
logs:
  - service: recipes-api
    level: error
    count: 18
    since: 14m
    until: 12m
    message: "Mint.TransportError: socket closed, calling {to}; request_id={id}"
    values: {to: [pantry, nutrition]}
  - service: nutrition
    level: warn
    count: 70
    since: 10h
    message: "no facts for ingredient {ms}, using the category's average"
commits:
  pantry:
    - ago: 16d
      author: marlo
      message: Convert units
      version: v2.8.0
      deployed: 15d
      files:
        lib/units.ex: |
          defmodule Units do
            def cup_ml, do: 240
          end
    - ago: 4h
      author: maisie
      message: Use the metric cup
      pull_request: 276
      version: v2.8.1
      deployed: 3h
      files:
        lib/units.ex: |
          defmodule Units do
            def cup_ml, do: 250
          end
monitors:
  - {title: recipes-api error spike, service: recipes-api, family: errors, threshold: 5, fired: 12m, resolved: 8m}
expected:
  cause: "A one-minute blip that recovered by itself, with no change near it."
  inconclusive: true
  innocent: [v2.8.1]
