label: Datadog
guide: The query column takes Datadog's own syntax; its free text matches whole words, unlike LIKE.
settings:
  DD_API_KEY: An API key.
  DD_APPLICATION_KEY: An application key, with only the read scopes that are needed.
  DD_SITE: {description: "Such as `datadoghq.eu` or `us3.datadoghq.com`.", default: datadoghq.com}
  DD_API_URL: {description: "The API's address, if not the site's own.", default: "https://api.${DD_SITE}"}
  DD_APP_URL: {description: "Where links lead, if you have a custom subdomain.", optional: true}
  DD_LOGS_STORAGE_TIER: {description: "`indexes`, `flex` or `online-archives`.", default: indexes}
permissions: >-
  The scopes `monitors_read`, `logs_read_data`, `timeseries_query`, `metrics_read`, `apm_read`,
  `apm_service_catalog_read`, `events_read`, `incident_read`, `hosts_read`, `slos_read` and `dashboards_read`.
  With `logs_read_config` too, the logs' retention is read instead of being taken for 15 days.
tested: Stand-in, checked against Datadog's OpenAPI description; recorded responses.

url: ${DD_API_URL}
headers:
  DD-API-KEY: ${DD_API_KEY}
  DD-APPLICATION-KEY: ${DD_APPLICATION_KEY}
quotas:
  - {requests: 300, per: 1h, paths: [/api/v2/spans]}
# /api/v1/validate would miss a dead application key.
check: {get: /api/v1/monitor, params: {page: 0, page_size: 1}}
operations:
  - POST /api/v2/logs/analytics/aggregate
  - GET /api/v1/query
  - POST /api/v2/query/timeseries
  - GET /api/v2/metrics/{metric}/all-tags
  - GET /api/v1/logs/config/indexes
  - GET /api/v2/apm/services
  - GET /api/v2/services/definitions
  - GET /api/v1/service_dependencies

tables:
  monitors:
    description: Monitors and their state.
    get: /api/v1/monitor
    params: {group_states: all, with_downtimes: true}
    paging: {style: page, param: page, first: 0, size_param: page_size, size: 1000, short_is_last: true}
    columns:
      id: {type: int}
      name: name
      status: {path: overall_state, description: "OK, Alert, Warn or No Data."}
      status_since: {type: timestamp, path: overall_state_modified}
      service: tag(tags, 'service')
      query: query
      message: message
      muted: {type: bool, path: "length(matching_downtimes || `[]`) > `0`"}
      tags: {type: "text[]"}
      groups: {type: json, path: state.groups}
      url: {template: "${DD_APP_URL}/monitors/{id}"}

  logs:
    description: Log lines. Counts are made by Datadog, exactly.
    post: /api/v2/logs/events/search
    body:
      filter: {query: "{query}", from: "{start}", to: "{end}", storage_tier: "${DD_LOGS_STORAGE_TIER}"}
      sort: "{order}"
    keys: &search {query: {argument: true, example: "@http.status_code:500"}}
    time: {column: time, window: 1h}
    orders: &by_time {time desc: -timestamp, time asc: timestamp}
    rows: data
    errors: &partial >-
      errors || meta.warnings || (meta.status == 'timeout' && 'the search timed out; ask for less time')
      || (!@ && 'an empty body; try again')
    paging: &cursor {style: cursor, param: page.cursor, next: meta.page.after, size_param: page.limit, size: 1000}
    columns:
      id: id
      time: {type: timestamp, path: attributes.timestamp}
      service: attributes.service
      environment: tag(attributes.tags, 'env')
      status: {path: attributes.status, description: "Such as info, warn, error or critical."}
      host: attributes.host
      instance: tag(attributes.tags, 'pod_name') || tag(attributes.tags, 'task_arn') || attributes.host
      trace_id: >-
        attributes.attributes.[dd.trace_id, "dd.trace_id", trace_id, otel.trace_id, traceId]
        | [?@] | map(&to_string(@), @ || `[]`) | [0]
      message: attributes.message
      attributes: {type: json, path: attributes.attributes}
      url:
        template: "${DD_APP_URL}/logs?query=[[service%3A{service|quoted|url}]]&from_ts={time|earlier|ms}&to_ts={time|later|ms}&live=false&event={id|url}"

  spans:
    description: Retained spans; a sample, not all traffic.
    post: /api/v2/spans/events/search
    body:
      data:
        type: search_request
        attributes: {filter: {query: "{query}", from: "{start}", to: "{end}"}, sort: "{order}"}
    keys: *search
    time: {column: time, window: 1h}
    orders: *by_time
    rows: data
    errors: *partial
    paging:
      style: cursor
      param: data.attributes.page.cursor
      next: meta.page.after
      size_param: data.attributes.page.limit
      size: 1000
    columns:
      time: {type: timestamp, path: attributes.start_timestamp}
      service: attributes.service
      environment: attributes.env
      resource: attributes.resource_name
      duration_ns: {type: float, path: attributes.custom.duration}
      status_code: {type: int, path: to_number(attributes.custom.http.status_code)}
      trace_id: attributes.trace_id
      span_id: attributes.span_id
      attributes: {type: json, path: attributes.custom}
      url: {template: "${DD_APP_URL}/apm/trace/{trace_id|url}"}

  events:
    description: The event stream.
    post: /api/v2/events/search
    body:
      filter: {query: "{query}", from: "{start}", to: "{end}"}
      sort: "{order}"
    keys: {query: {argument: true, example: "source:launchdarkly"}}
    time: {column: time, window: 24h}
    orders: *by_time
    rows: data
    errors: *partial
    paging: *cursor
    columns:
      time: {type: timestamp, path: attributes.timestamp}
      service: tag(attributes.tags, 'service') || (attributes.attributes.service != 'undefined' && attributes.attributes.service) || `null`
      environment: tag(attributes.tags, 'env')
      source: tag(attributes.tags, 'source')
      title: attributes.attributes.title
      message: attributes.message
      tags: {type: "text[]", path: attributes.tags}
      attributes: {type: json, path: attributes.attributes}
      url: {template: "${DD_APP_URL}/event/event?id={attributes.attributes.evt.id|url}"}

  incidents:
    description: Declared incidents.
    get: /api/v2/incidents
    rows: data
    paging: {style: offset, param: "page[offset]", size_param: "page[size]", short_is_last: true}
    columns:
      id: {type: int, path: attributes.public_id}
      title: attributes.title
      severity: attributes.severity
      state: attributes.state
      created_at: {type: timestamp, path: attributes.created}
      resolved_at: {type: timestamp, path: attributes.resolved}
      services: {type: "text[]", path: attributes.fields.services.value}
      root_cause: attributes.fields.root_cause.value
      url: {template: "${DD_APP_URL}/incidents/{id}"}

  hosts:
    description: Hosts that reported in the last three hours.
    get: /api/v1/hosts
    params: {include_hosts_metadata: false}
    rows: host_list
    paging: {style: offset, param: start, size_param: count, size: 1000, total: total_matching}
    columns:
      name: name
      up: {type: bool}
      last_reported: {type: timestamp, path: last_reported_time, format: seconds}
      cpu_percent: {type: float, path: metrics.cpu}
      load: {type: float, path: metrics.load}
      tags: {type: "text[]", path: "tags_by_source.*[]"}
      url: {template: "${DD_APP_URL}/infrastructure?host={name|url}"}

  slos:
    description: SLOs and their error budgets.
    get: /api/v1/slo/search
    rows: data.attributes.slos[].data
    paging: {style: page, param: "page[number]", first: 0, size_param: "page[size]", total: meta.pagination.total}
    columns:
      id: id
      name: attributes.name
      service: tag(attributes.all_tags, 'service')
      target: {type: float, path: "attributes.thresholds[0].target"}
      timeframe: attributes.thresholds[0].timeframe
      sli: {type: float, path: attributes.status.sli}
      budget_left_percent: {type: float, path: attributes.status.error_budget_remaining}
      state: attributes.status.state
      url: {template: "${DD_APP_URL}/slo?slo_id={id|url}"}

  dashboards:
    description: Custom dashboards.
    get: /api/v1/dashboard
    rows: dashboards
    paging: {style: offset, param: start, size_param: count, short_is_last: true}
    columns:
      id: id
      title: title
      modified_at: {type: timestamp}
      url: {template: "${DD_APP_URL}/dashboard/{id|url}"}

  metric_names:
    description: Metrics that reported in the last day.
    get: /api/v2/metrics
    params: {"window[seconds]": 86400, "filter[tags]": "{tag}"}
    keys: {tag: {argument: true, example: "service:checkout"}}
    rows: data
    paging: {style: cursor, param: "page[cursor]", next: meta.pagination.next_cursor, size_param: "page[size]", size: 10000}
    columns:
      name: id
