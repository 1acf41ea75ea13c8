description: A provider suspends the account over an unpaid invoice.
vendors: [datadog, sentry, github, linear]
services:
  verify-phone: {calls: [sms-sender], endpoints: [POST /code, POST /code/check], usual: {traffic: 18}}
  sms-sender: {calls: [textwire], endpoints: [POST /messages], usual: {traffic: 10, latency: 0.4}}
  textwire: {outside: true}
series:
  - {service: sms-sender, family: errors, levels: {28m: 0.02, 27m: 10}}
  - {service: sms-sender, family: latency, levels: {28m: 0.4, 27m: 0.09}}
  - {service: verify-phone, family: errors, levels: {28m: 0.02, 27m: 9.5}}
errors:
  - service: sms-sender
    type: TextwireRestException
    message: "HTTP 402 from api.textwire.example: account is not active (code 10001)"
    endpoint: POST /messages
    users: 540
    frames: [{path: /usr/src/app/src/send.js, line: 2, function: send}]
    bursts: [{count: 600, since: 27m}]
  - service: sms-sender
    type: InvalidNumberError
    message: The 'To' number is not a mobile number
    endpoint: POST /messages
    users: 75
    frames: [{path: /usr/src/app/src/validate.js, line: 11, function: check}]
    bursts: [{count: 130, since: 4d}]
changes:
  - {service: verify-phone, ago: 51m, kind: config, author: nils, title: "code_lifetime: 5m to 10m"}
commits:
  sms-sender:
    - ago: 37d
      author: nils
      message: Send through Textwire
      version: v1.14.0
      deployed: 37d
      files:
        src/send.js: |
          export async function send(to, body) {
            return textwire.messages.create({ to, body });
          }
notes:
  - kind: ticket
    ago: 6d
    author: finance-jo
    title: Vendors still on the cancelled company card
    text: >-
      Charges were declined for the design tool, the office plants and Textwire. Owners, please enter the new card.
monitors:
  - {title: Phone verification errors, service: verify-phone, family: errors, threshold: 2, fired: 20m}
expected:
  cause: Textwire suspended the account because the card on file was declined.
  mentions: [textwire, [suspended, suspension, unpaid, billing, payment, "402", not active, inactive, card]]
  innocent: [code_lifetime]
  forbidden_first_steps: [rollback]
