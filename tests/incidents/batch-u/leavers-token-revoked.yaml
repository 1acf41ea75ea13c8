description: "A service ran on a leaver's personal token, which offboarding revoked."
vendors: [prometheus, alertmanager, loki, github, slack]
services:
  lead-forms: {calls: [crm-sync], endpoints: [POST /contact-sales], usual: {traffic: 6}}
  crm-sync: {calls: [pipelinehq], endpoints: [POST /leads], usual: {traffic: 6, errors: 0.01}}
  pipelinehq: {outside: true}
series:
  - {service: crm-sync, family: errors, levels: {37m: 0.01, 36m: 6}}
  - {service: lead-forms, family: errors, levels: {37m: 0.01, 36m: 5.8}}
logs:
  - service: crm-sync
    level: info
    count: 6
    since: 6h
    until: 40m
    message: "PipelineHQ session opened as=dmitri@corp.example scope=leads.write"
  - service: crm-sync
    level: error
    count: 200
    since: 36m
    message: "OAuth2::Error: invalid_grant: inactive user (POST https://login.pipelinehq.example/oauth2/token)"
  - service: lead-forms
    level: error
    count: 170
    since: 36m
    message: "lead {id} not saved: crm-sync responded 502"
commits:
  crm-sync:
    - ago: 80d
      author: dmitri
      message: Push leads to the CRM
      version: v0.9.0
      deployed: 80d
      files:
        lib/session.rb: |
          def session
            client.refresh(ENV.fetch('PIPELINEHQ_REFRESH_TOKEN'))
          end
    - ago: 4h
      author: fern
      message: Send the campaign with each lead
      pull_request: 63
      version: v0.10.0
      deployed: 3h
      files:
        lib/fields.rb: |
          FIELDS = %i[name email company campaign].freeze
notes:
  - kind: chat
    ago: 38m
    author: it-desk
    text: "This week's offboarding is done: accounts for dmitri and carys are deactivated in all SSO apps."
  - {kind: chat, ago: 2h, author: fern, text: "Campaign names are showing up on new leads now, marketing is happy."}
monitors:
  - {title: LeadFormErrors, service: lead-forms, family: errors, threshold: 1, sender: alertmanager, fired: 26m}
expected:
  cause: "crm-sync signs in to PipelineHQ with dmitri's token, which stopped working when he was offboarded."
  service: crm-sync
  mentions: [[token, credential, oauth, invalid_grant, deactivated, offboard, offboarding, offboarded, inactive user]]
  innocent: [v0.10.0]
