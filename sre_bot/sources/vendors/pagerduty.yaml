label: PagerDuty
guide: incidents goes by when each began; open_incidents has those of any age.
settings:
  PAGERDUTY_API_KEY: A REST API key.
  PAGERDUTY_API_URL: {description: "`https://api.eu.pagerduty.com` for the EU.", default: "https://api.pagerduty.com"}
permissions: A key made with "Read-only API Key" ticked.
tested: Stand-in, checked against PagerDuty's OpenAPI description.

url: ${PAGERDUTY_API_URL}
headers:
  Authorization: Token token=${PAGERDUTY_API_KEY}
  Accept: application/vnd.pagerduty+json;version=2
  Content-Type: application/json
quotas:
  - {requests: 960, per: 1m}

tables:
  services:
    description: Services. List a name under a service's `aliases` if your other sources spell it differently.
    get: /services
    rows: services
    paging: &pages {style: offset, param: offset, size_param: limit, more: more, most: 10000}
    columns:
      id: id
      name: name
      status: status
      policy_id: escalation_policy.id
      url: html_url

  incidents:
    description: Incidents by when they began, six months at most.
    get: /incidents
    params:
      since: "{start}"
      until: "{end}"
      statuses[]: "{status}"
      sort_by: "{order}"
      time_zone: UTC
    keys: {status: {batch: 3, exact: true}}
    time: {column: time, window: 24h}
    orders: {time desc: "created_at:desc", time asc: "created_at:asc"}
    rows: incidents
    paging: *pages
    columns: &incident
      id: id
      time: {type: timestamp, path: created_at}
      service: service.summary
      title: title
      status: {values: [triggered, acknowledged, resolved]}
      urgency: urgency
      assignees: {type: "text[]", path: "assignments[].assignee.summary"}
      resolved_at: {type: timestamp}
      url: html_url

  open_incidents:
    description: Incidents that are not resolved, however old.
    get: /incidents
    params: {date_range: all, "statuses[]": [triggered, acknowledged], sort_by: "created_at:desc", time_zone: UTC}
    rows: incidents
    paging: *pages
    columns: {<<: *incident, status: status}

  incident_notes:
    description: What responders wrote on an incident.
    get: /incidents/{incident_id}/notes
    keys: {incident_id: {argument: true}}
    rows: notes
    columns:
      time: {type: timestamp, path: created_at}
      author: user.summary
      text: content

  oncalls:
    description: Who is on call now, for each service and escalation level.
    get: /oncalls
    params: {"escalation_policy_ids[]": "{services}", time_zone: UTC}
    join: {table: services, path: escalation_policy.id, column: policy_id}
    keys: {service: {batch: 50}}
    rows: oncalls
    paging: *pages
    columns:
      service: services.name
      person: user.summary
      level: {type: int, path: escalation_level}
      policy: escalation_policy.summary
      until: {type: timestamp, path: end}
      url: user.html_url

  change_events:
    description: Change events.
    get: /change_events
    params: {since: "{start}", until: "{end}"}
    join: {table: services, path: "services[].id", column: id}
    time: {column: time, window: 24h}
    rows: change_events
    paging: *pages
    columns:
      time: {type: timestamp, path: timestamp}
      service: services.name
      title: summary
      sender: source
      details: {type: json, path: custom_details}
      url: links[0].href || services.url

signals:
  alerts:
    - table: open_incidents
      second_hand: true
      columns:
        status: {value: firing}
        severity: &severity {path: urgency, map: {high: critical, low: warning}}
    - table: incidents
      second_hand: true
      where: {status: resolved}
      columns: {severity: *severity}
  oncall:
    table: oncalls
  changes:
    table: change_events
    columns:
      kind: >-
        says(title, 'flag') && 'flag'
        || says(title, 'deploy') && 'deploy'
        || (says(title, 'merge') || says(title, 'build') || says(sender, 'github')) && 'commit'
        || details.version && 'deploy'
        || 'config'
      environment: details.environment || details.env
      author: details.author || details.user
      ref: details.sha || details.commit || details.version
      version: details.version
