description: A new prefix route captures another service's path.
vendors: [datadog, github]
services:
  member-app: {calls: [kong], endpoints: [GET /wallet], usual: {traffic: 95}}
  kong: {calls: [cards, card-art], endpoints: [GET /v1/cards, GET /v1/card-art], usual: {traffic: 160}}
  cards: {calls: [cards-db], endpoints: [GET /v1/cards], usual: {traffic: 72}}
  card-art: {endpoints: [GET /v1/card-art], usual: {traffic: 6}}
  cards-db: {quiet: true, usual: {traffic: 130}}
series:
  - {service: cards, family: traffic, levels: {14m: 72, 13m: 0.5}}
  - {service: cards-db, family: traffic, levels: {14m: 130, 13m: 2}}
  - {service: card-art, family: traffic, levels: {14m: 6, 13m: 77}}
  - {service: member-app, family: errors, levels: {14m: 0.03, 13m: 70}}
logs:
  - service: card-art
    level: warn
    count: 250
    since: 13m
    message: 'INFO: 10.6.0.{n}:4{ms} - "GET /v1/cards/{id} HTTP/1.1" 404 Not Found'
  - service: member-app
    level: error
    count: 220
    since: 13m
    message: 'wallet load failed: GET /v1/cards/{id} returned 404 {"detail":"Not Found"}'
commits:
  kong:
    - ago: 7d
      author: tevi
      message: Declare routes
      version: gw-771
      deployed: 6d
      files:
        kong.yaml: |
          services:
            - name: cards
              routes:
                - paths: [/v1/cards]
            - name: card-art
              routes:
                - paths: [/v1/card-art]
    - ago: 78m
      author: elowen
      message: Route card-art and card-themes with one rule
      pull_request: 772
      version: gw-772
      deployed: 14m
      files:
        kong.yaml: |
          services:
            - name: cards
              routes:
                - paths: [/v1/cards]
            - name: card-art
              routes:
                - paths: ['~/v1/card.*']
                  regex_priority: 10
  cards:
    - ago: 20d
      author: quinby
      message: Mask card numbers
      version: v3.3.6
      deployed: 19d
      files:
        cards/mask.go: |
          package cards

          const maskChar = "*"
    - ago: 104m
      author: radley
      message: Mask numbers with x
      pull_request: 505
      version: v3.3.7
      deployed: 41m
      files:
        cards/mask.go: |
          package cards

          const maskChar = "x"
monitors:
  - {title: Wallet screen errors, service: member-app, family: errors, threshold: 10, fired: 8m}
expected:
  cause: kong gw-772 added a regex route that sends /v1/cards to card-art.
  service: kong
  mentions: [[gw-772, "#772", route, routing, regex]]
  innocent: [v3.3.7]
