description: "A release builds an HTTP client for each call; ports run out only when traffic climbs."
vendors: [datadog, gitlab, sentry]
config:
  services:
    fares-proxy:
      metrics:
        system_net_tcp_time_wait:
          source: datadog
          query: "avg:system.net.tcp.time_wait{service:fares-proxy,env:prod}"
          family: other
services:
  agent-desk: {calls: [itinerary], endpoints: [GET /trip], usual: {traffic: 100, latency: 0.5}}
  itinerary:
    calls: [fares-proxy, hotels, profiles]
    endpoints: [GET /itinerary]
    usual: {traffic: 100, latency: 0.45}
  fares-proxy: {calls: [fare-cache, currency], endpoints: [POST /price], usual: {traffic: 120, latency: 0.2}}
  currency: {endpoints: [GET /fx], usual: {traffic: 240, latency: 0.01}}
  hotels: {calls: [currency], endpoints: [GET /hotels], usual: {traffic: 50, latency: 0.2}}
  profiles: {calls: [crm-db], endpoints: [GET /traveller], usual: {traffic: 60, latency: 0.03}}
  fare-cache: {quiet: true, usual: {traffic: 500, latency: 0.001}}
  crm-db: {quiet: true, usual: {traffic: 90, latency: 0.004}}
series:
  - {service: fares-proxy, family: traffic, levels: {90m: 120, 20m: 255}}
  - {service: agent-desk, family: traffic, levels: {90m: 100, 20m: 210}}
  - {service: itinerary, family: traffic, levels: {90m: 100, 20m: 210}}
  - service: fares-proxy
    family: other
    name: system.net.tcp.time_wait
    levels: {8h: 90, 425m: 90, 420m: 13000, 90m: 14400, 25m: 28200}
  - {service: fares-proxy, family: errors, levels: {25m: 0.02, 19m: 29}}
  - {service: itinerary, family: errors, levels: {25m: 0.03, 19m: 27}}
  - {service: agent-desk, family: errors, levels: {25m: 0.03, 19m: 27}}
logs:
  - service: hotels
    level: warn
    count: 1700
    since: 2d
    message: "supplier answered with an empty room list property={id}"
errors:
  - service: fares-proxy
    type: System.Net.Http.HttpRequestException
    message: "Cannot assign requested address (currency:8080)"
    endpoint: POST /price
    users: 140
    frames: [{path: Fx/Rates.cs, line: 3, function: Get}]
    bursts: [{count: 330, since: 24m}]
commits:
  fares-proxy:
    - ago: 35d
      author: kofi
      message: Release 5.60.0
      version: "5.60.0"
      deployed: 35d
      files:
        Fx/Rates.cs: |
          public async Task<Rate> Get(string agency) {
            var http = _shared;
            return await http.GetFromJsonAsync<Rate>(Url);
          }
    - ago: 539m
      author: anouk
      message: Send the agency's id to currency
      pull_request: 1949
      version: "5.61.0"
      deployed: 425m
      files:
        Fx/Rates.cs: |
          public async Task<Rate> Get(string agency) {
            using var http = new HttpClient { DefaultRequestHeaders = { { "X-Agency", agency } } };
            return await http.GetFromJsonAsync<Rate>(Url);
          }
  currency:
    - ago: 41d
      author: joao
      message: Release 1.22.0
      version: "1.22.0"
      deployed: 41d
      files:
        codes.txt: |
          ZAR
    - ago: 130m
      author: teodor
      message: Add the Zambian kwacha
      pull_request: 2057
      version: "1.22.1"
      deployed: 28m
      files:
        codes.txt: |
          ZAR
          ZMW
monitors:
  - {title: Trip pricing errors, service: agent-desk, family: errors, threshold: 10, fired: 16m}
expected:
  cause: fares-proxy 5.61.0 opens a connection for each call and exhausts ephemeral ports at peak.
  service: fares-proxy
  mentions: [["5.61.0", HttpClient, "#1949"]]
  innocent: ["1.22.1"]
