description: A dictionary lookup returns None, and /greet calls .upper() on it.
follow_up: how often is this occurring? have we discussed this before?
vendors: [datadog, sentry, github]

services:
  web-frontend:
    calls: [hello-service, profile-service]
    team: web
    endpoints: [GET /, GET /welcome]
  hello-service:
    team: growth
    endpoints: [GET /greet, GET /languages]
    usual: {traffic: 6, latency: 0.04, cpu: 0.08, memory: 120e6}
  profile-service:
    team: accounts
    endpoints: [GET /profiles/me]

series:
  - {service: hello-service, family: errors, levels: {49h: 0, 47h: 0.003, 6m: 0.003, 5m: 0.03}}

errors:
  - service: hello-service
    type: AttributeError
    message: "'NoneType' object has no attribute 'upper'"
    endpoint: GET /greet
    frames:
      - {path: /usr/local/lib/python3.12/site-packages/starlette/routing.py, line: 73, function: app, in_app: false}
      - {path: /usr/local/lib/python3.12/site-packages/fastapi/routing.py, line: 212, function: run_endpoint_function, in_app: false}
      - {path: /app/hello/main.py, line: 21, function: greet}
    users: 87
    bursts:
      - {count: 530, since: 47h, until: 6m}
      - {count: 9, since: 5m, until: 10s}
  - service: profile-service
    type: ConnectionResetError
    message: "[Errno 104] Connection reset by peer"
    endpoint: GET /profiles/me
    frames:
      - {path: /usr/local/lib/python3.12/asyncio/selector_events.py, line: 1013, function: _read_ready, in_app: false}
    users: 30
    bursts:
      - {count: 60, since: 20d, until: 1h}

commits:
  hello-service:
    - ago: 30d
      author: dev-ada
      message: Serve greetings in English
      version: v1.3.0
      deployed: 29d
      files:
        README.md: "# hello-service\n"
        requirements.txt: "fastapi==0.115.6\nuvicorn==0.34.0\n"
        hello/main.py: |
          from fastapi import FastAPI

          app = FastAPI()


          @app.get("/greet")
          def greet(name: str = "world"):
              return {"message": f"HELLO, {name}!"}
    - ago: 49h
      author: dev-bo
      message: Greet people in their own language
      pull_request: 42
      version: v1.4.0
      deployed: 48h
      files:
        hello/main.py: |
          from fastapi import FastAPI

          app = FastAPI()

          GREETINGS = {
              "en": "hello",
              "es": "hola",
              "fr": "bonjour",
              "de": "hallo",
          }


          @app.get("/languages")
          def languages():
              return sorted(GREETINGS)


          @app.get("/greet")
          def greet(name: str = "world", lang: str = "en"):
              greeting = GREETINGS.get(lang)
              return {"message": f"{greeting.upper()}, {name}!"}

monitors:
  - title: hello-service error count is high
    service: hello-service
    family: errors
    threshold: 0.0167
    message: hello-service returned 9 errors in the last 5 minutes.
    fired: 0s

expected:
  cause: GREETINGS.get returns None for an unknown language, and line 21 of hello/main.py calls .upper() on it.
  service: hello-service
  mentions:
    - [AttributeError, NoneType, None]
    - ["main.py:21", line 21, greeting.upper, GREETINGS]
