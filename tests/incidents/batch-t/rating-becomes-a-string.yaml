description: "A callee's new serializer writes decimals as strings, which a strict caller refuses."
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, sentry, gitlab]
services:
  stays-search: {calls: [reviews, availability], endpoints: [GET /search], usual: {traffic: 105}}
  host-dashboard: {calls: [reviews], endpoints: [GET /host], usual: {traffic: 9}}
  reviews: {endpoints: [GET /summary], usual: {traffic: 115}}
  availability: {endpoints: [GET /calendar], usual: {traffic: 100}}
series:
  - {service: stays-search, family: errors, levels: {16m: 0.06, 12m: 92}}
logs:
  - service: stays-search
    level: error
    count: 430
    since: 15m
    message: >-
      {"level":"error","caller":"search/enrich.go:71","msg":"enrich listing","error":"json: cannot unmarshal string
      into Go struct field Summary.average of type float64"}
  - service: availability
    level: error
    count: 55
    since: 10h
    message: "ical sync failed for listing {ms}: 404 Not Found"
commits:
  reviews:
    - ago: 27d
      author: pavo
      message: Summarise reviews
      version: v2.12.4
      deployed: 27d
      files:
        reviews/serializers.py: |
          class Summary(Serializer):
              count = IntegerField()
              average = FloatField()
    - ago: 75m
      author: linnea
      message: Stop showing 4.6999 stars
      pull_request: 377
      version: v2.12.5
      deployed: 16m
      files:
        reviews/serializers.py: |
          class Summary(Serializer):
              count = IntegerField()
              average = DecimalField(max_digits=3, decimal_places=2)
  stays-search:
    - ago: 13d
      author: eamon
      message: Page the results
      version: v7.7.0
      deployed: 13d
      files:
        search/page.go: |
          const pageSize = 20
    - ago: 4h
      author: eamon
      message: Fill the last row of the grid
      version: v7.7.1
      deployed: 3h
      files:
        search/page.go: |
          const pageSize = 21
  availability:
    - ago: 1h
      author: eamon
      message: Name the owners
      version: v1.4.9
      deployed: 22m
      files:
        CODEOWNERS: |
          * @calendar-team
monitors:
  - {title: SearchErrorRatio, service: stays-search, family: errors, threshold: 10, fired: 9m, sender: alertmanager}
expected:
  cause: "reviews v2.12.5 sends average as a string, which stays-search cannot decode."
  service: reviews
  mentions: [[v2.12.5, "#377", "!377"]]
  innocent: [v7.7.1, v1.4.9]
