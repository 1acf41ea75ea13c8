description: "The resolver's only forwarder stops answering, so outside names fail as they expire."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  lettings-api: {calls: [unbound, credit-bureau, lettings-db], endpoints: [POST /reference], usual: {traffic: 18}}
  sms-sender: {calls: [unbound, textline], endpoints: [POST /sms], usual: {traffic: 9}}
  unbound: {quiet: true, usual: {traffic: 420, latency: 0.002}}
  lettings-db: {quiet: true, usual: {traffic: 60}}
  credit-bureau: {outside: true}
  textline: {outside: true}
series:
  - {service: unbound, family: errors, levels: {26m: 0.1, 20m: 130}}
  - {service: unbound, family: latency, levels: {26m: 0.002, 22m: 5}}
  - {service: lettings-api, family: errors, levels: {24m: 0, 20m: 16}}
  - {service: sms-sender, family: errors, levels: {22m: 0, 19m: 9}}
logs:
  - service: unbound
    level: error
    count: 220
    since: 25m
    message: >-
      error: SERVFAIL <{h}. A IN>: all the configured stub or forward servers failed, at zone . from 10.250.0.53
      upstream server timeout
    values: {h: [api.bureau.example, rest.textline.example, mirror.example.org]}
  - service: lettings-api
    level: error
    count: 160
    since: 23m
    message: >-
      Faraday::ConnectionFailed: Failed to open TCP connection to api.bureau.example:443 (getaddrinfo: Temporary
      failure in name resolution)
  - service: sms-sender
    level: error
    count: 100
    since: 21m
    message: >-
      Post "https://rest.textline.example/messages": dial tcp: lookup rest.textline.example on 10.0.0.2:53: server
      misbehaving
changes:
  - {service: lettings-api, ago: 30m, kind: flag, author: clemmie, title: "guarantor-step: 20% to 40%"}
monitors:
  - {title: ReferencingErrors, service: lettings-api, family: errors, threshold: 4, fired: 16m, sender: alertmanager}
expected:
  cause: "unbound's forwarder 10.250.0.53 does not answer, so external names do not resolve."
  service: unbound
  mentions: [[DNS, forwarder, resolver, resolution, SERVFAIL, 10.250.0.53]]
  innocent: [guarantor-step]
