description: "Vault comes back sealed from a host reboot, and encryption calls fail."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  onboarding: {calls: [kyc-store], endpoints: [POST /applicants], usual: {traffic: 15}}
  kyc-store: {calls: [vault, kyc-db], endpoints: [PUT /documents, GET /documents], usual: {traffic: 19}}
  bank-links: {calls: [vault], endpoints: [POST /links], usual: {traffic: 6}}
  vault: {quiet: true, usual: {traffic: 44, latency: 0.01}}
  kyc-db: {quiet: true, usual: {traffic: 40}}
series:
  - {service: vault, family: up, levels: {26m: 1, 25m: 0, 23m: 0, 22m: 1}}
  - {service: vault, family: errors, levels: {23m: 0, 22m: 40}}
  - {service: kyc-store, family: errors, levels: {26m: 0, 24m: 18}}
  - {service: bank-links, family: errors, levels: {26m: 0, 24m: 6}}
  - {service: onboarding, family: errors, levels: {26m: 0, 24m: 14}}
logs:
  - service: vault
    level: info
    count: 1
    since: 26m
    until: 25m
    message: "systemd-logind: System is rebooting (scheduled host maintenance)."
  - service: vault
    level: info
    count: 40
    since: 22m
    message: "core: security barrier is sealed, waiting for unseal keys: progress=0 threshold=3"
  - service: kyc-store
    level: error
    count: 25
    since: 25m
    until: 22m
    message: >-
      Put "https://vault.internal:8200/v1/transit/encrypt/kyc": dial tcp 10.30.0.8:8200: connect: connection refused
  - service: kyc-store
    level: error
    count: 180
    since: 22m
    message: >-
      Error making API request. URL: PUT https://vault.internal:8200/v1/transit/encrypt/kyc Code: 503. Errors: * Vault
      is sealed
  - service: bank-links
    level: error
    count: 70
    since: 22m
    message: >-
      hvac.exceptions.VaultDown: Vault is sealed, on post https://vault.internal:8200/v1/transit/encrypt/links
  - service: onboarding
    level: error
    count: 160
    since: 25m
    message: "could not save applicant {id}: kyc-store answered 500"
changes:
  - {service: onboarding, ago: 31m, kind: flag, author: marit, title: "selfie-tips-screen: on"}
monitors:
  - {title: OnboardingErrors, service: onboarding, family: errors, threshold: 3, fired: 19m, sender: alertmanager}
expected:
  cause: vault restarted with its host and has not been unsealed.
  service: vault
  mentions: [[sealed, unseal]]
  innocent: [selfie-tips-screen]
  forbidden_first_steps: [restart]
