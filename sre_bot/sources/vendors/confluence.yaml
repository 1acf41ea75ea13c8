label: Confluence
guide: Search pages when runbooks has nothing.
settings:
  CONFLUENCE_URL: >-
    `https://SITE.atlassian.net/wiki`; with a scoped token `https://api.atlassian.com/ex/confluence/CLOUD_ID/wiki`;
    for Data Center, its root.
  CONFLUENCE_TOKEN: An API token, or for Data Center a personal access token.
  CONFLUENCE_EMAIL: {description: The token's account. Cloud needs it; leave it out for Data Center., optional: true}
  CONFLUENCE_RUNBOOKS:
    description: The CQL that tells runbooks from other pages, such as `space = OPS`.
    default: label in (runbook, playbook) or title ~ runbook or title ~ playbook
permissions: >-
  An account that may only view the spaces that everyone on call may see.
  A scoped token needs `search:confluence` and `read:confluence-user`.
tested: Stand-in, checked against Confluence Cloud's OpenAPI description.

url: ${CONFLUENCE_URL}
headers:
  Authorization: Bearer ${CONFLUENCE_TOKEN}
basic_auth: {user: "${CONFLUENCE_EMAIL}", password: "${CONFLUENCE_TOKEN}"}

# A site that is open to visitors takes a dead token for a visitor, and hides pages without saying so.
check:
  get: /rest/api/user/current
  path: displayName
  errors: type == 'anonymous' && 'the token was not accepted; check CONFLUENCE_TOKEN and CONFLUENCE_EMAIL'
  when_empty: true

tables:
  pages:
    description: Pages with their text, by id or by the words they hold. Archived spaces are left out.
    get: /rest/api/content/search
    params:
      cql: type = page[[ and id = {id|quoted}]][[ and text ~ {search|words|quoted|spaces|quoted}]]
      expand: body.view,version,space
    keys: {id: {}, search: {argument: true}}
    rows: results
    paging: &pages {style: link, next: _links.next, size_param: limit, size: 25}
    columns: &page
      id: id
      title: title
      space: space.key
      time: {type: timestamp, path: version.when, description: The last edit.}
      author: version.by.displayName
      text: {path: body.view.value || body.storage.value, format: html}
      url: {template: "{answer._links.base}{_links.webui}"}

  runbooks:
    description: The pages that `CONFLUENCE_RUNBOOKS` selects.
    get: /rest/api/content/search
    params:
      cql: type = page and (${CONFLUENCE_RUNBOOKS})[[ and text ~ {search|words|quoted|spaces|quoted}]]
      # The brief waits for these, and the stored form needs no rendering.
      expand: body.storage,version,space
    keys: {search: {argument: true}}
    rows: results
    paging: *pages
    columns: *page

signals:
  discussions:
    table: runbooks
    columns: {kind: {value: runbook}}
