label: Linear
settings:
  LINEAR_API_KEY: A personal API key. For an OAuth token, write `Bearer TOKEN`.
  LINEAR_API_URL: {description: The API's address., default: "https://api.linear.app"}
permissions: A key with the Read permission only, limited to the teams whose issues everyone on call may see.
tested: Stand-in, checked against Linear's GraphQL schema.

url: ${LINEAR_API_URL}
headers:
  Authorization: ${LINEAR_API_KEY}
quotas:
  - {requests: 1500, per: 1h}
rate_limited: errors[?extensions.code == 'RATELIMITED']
check:
  post: /graphql
  graphql: query { organization { name } }
  path: data.organization.name
  errors: errors

tables:
  issues:
    description: Issues, archived ones too. A search finds those with each word in the title or description.
    post: /graphql
    graphql: |
      query($filter: IssueFilter, $first: Int, $after: String) {
        issues(filter: $filter, first: $first, after: $after, orderBy: updatedAt, includeArchived: true) {
          nodes {
            identifier title description priorityLabel createdAt updatedAt trashed url
            state { name } team { key } creator { displayName } assignee { displayName }
          }
          pageInfo { hasNextPage endCursor }
        }
      }
    body:
      filter:
        updatedAt: {gte: "{start}", lte: "{end}"}
        team: {key: {in: "{team}"}}
        and:
          - for_each: "{search|words}"
            or:
              - title: {containsIgnoreCase: "{item}"}
              - description: {containsIgnoreCase: "{item}"}
    keys: {search: {argument: true}, team: {batch: 50, exact: true}}
    time: {column: updated_at, window: 30d}
    rows: data.issues.nodes[?!trashed]
    errors: errors
    paging:
      style: cursor
      param: variables.after
      size_param: variables.first
      next: data.issues.pageInfo.endCursor
      more: data.issues.pageInfo.hasNextPage
    columns:
      id: {path: identifier, description: Such as ENG-123.}
      title: title
      text: description
      state: state.name
      priority: priorityLabel
      team: team.key
      author: creator.displayName
      assignee: assignee.displayName
      created_at: {type: timestamp, path: createdAt}
      updated_at: {type: timestamp, path: updatedAt}
      url: url

  comments:
    description: The comments on an issue.
    post: /graphql
    graphql: |
      query($id: String!, $first: Int, $after: String) {
        issue(id: $id) {
          comments(first: $first, after: $after, includeArchived: true) {
            nodes { body createdAt url user { displayName } }
            pageInfo { hasNextPage endCursor }
          }
        }
      }
    body: {id: "{issue_id}"}
    keys: {issue_id: {argument: true, required: true}}
    rows: data.issue.comments.nodes
    errors: errors
    paging:
      style: cursor
      param: variables.after
      size_param: variables.first
      next: data.issue.comments.pageInfo.endCursor
      more: data.issue.comments.pageInfo.hasNextPage
    columns:
      time: {type: timestamp, path: createdAt}
      author: user.displayName
      text: body
      url: url

signals:
  discussions:
    table: issues
    columns: {time: created_at, kind: {value: ticket}}
