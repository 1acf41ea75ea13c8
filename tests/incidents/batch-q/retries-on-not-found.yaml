description: A caller begins to retry every non-200 answer and buries its callee.
vendors: [datadog, github]
services:
  inbox-api: {calls: [avatars], endpoints: [GET /conversations], usual: {traffic: 110, latency: 0.2}}
  directory: {calls: [avatars], endpoints: [GET /people], usual: {traffic: 20, latency: 0.15}}
  avatars: {calls: [avatar-db], endpoints: ["GET /avatar/:user"], usual: {traffic: 400, latency: 0.03, cpu: 1.6}}
  avatar-db: {quiet: true, usual: {traffic: 410, cpu: 0.7}}
series:
  - {service: avatars, family: traffic, levels: {22m: 400, 20m: 1700, 15m: 3100}}
  - {service: avatars, family: cpu, levels: {22m: 1.6, 18m: 8}}
  - {service: avatars, family: latency, levels: {21m: 0.03, 16m: 2.2}}
  - {service: avatars, family: errors, levels: {19m: 0, 15m: 900}}
  - {service: avatar-db, family: traffic, levels: {22m: 410, 18m: 2100}}
  - {service: inbox-api, family: latency, levels: {22m: 0.2, 16m: 9}}
  - {service: directory, family: latency, levels: {20m: 0.15, 16m: 2.4}}
logs:
  - service: avatars
    level: info
    count: 100
    since: 3h
    message: "GET /avatar/{id} 404 no picture set client=inbox-api"
  - {service: avatars, level: error, count: 220, since: 18m, message: "503 load shed: in-flight limit of 512 reached"}
  - service: inbox-api
    level: warn
    count: 280
    since: 21m
    message: "Execution attempt. Source: 'avatars/Retry', Result: '{r}', Handled: 'True', Attempt: '{a}'"
    values: {r: ["404", "404", "503"], a: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
commits:
  inbox-api:
    - ago: 18d
      author: tevi
      message: Call avatars
      version: 6.14.2
      deployed: 17d
      files:
        Clients/AvatarPolicy.cs: |
          var retry = new HttpRetryStrategyOptions
          {
              MaxRetryAttempts = 2,
              Delay = TimeSpan.FromMilliseconds(400),
          };
    - ago: 62m
      author: fenwick
      message: Make pictures load more reliably
      pull_request: 1093
      version: 6.15.0
      deployed: 22m
      files:
        Clients/AvatarPolicy.cs: |
          var retry = new HttpRetryStrategyOptions
          {
              MaxRetryAttempts = 10,
              Delay = TimeSpan.Zero,
              ShouldHandle = a => new(a.Outcome.Result?.IsSuccessStatusCode != true),
          };
  avatars:
    - ago: 14d
      author: pell
      message: Add a palette
      version: 0.33.0
      deployed: 13d
      files:
        src/palette.rs: |
          pub const FALLBACK: &str = "grey";
    - ago: 99m
      author: isaura
      message: Change the fallback colour
      pull_request: 154
      version: 0.33.1
      deployed: 57m
      files:
        src/palette.rs: |
          pub const FALLBACK: &str = "slate";
monitors:
  - {title: avatars is shedding load, service: avatars, family: errors, threshold: 100, fired: 13m}
expected:
  cause: "inbox-api 6.15.0 retries any failure, even 404, ten times with no delay."
  service: inbox-api
  mentions: [[6.15.0, "#1093", retry, retries]]
  innocent: [0.33.1]
