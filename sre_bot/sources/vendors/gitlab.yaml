label: GitLab
guide: repo is a project's name, or subgroup/name.
settings:
  GITLAB_TOKEN: A group or personal access token.
  GITLAB_GROUP: The path of the group that holds the projects, such as `acme` or `acme/backend`. Its subgroups are read too.
  GITLAB_URL: {description: "A self-managed server's root, without `/api/v4`.", default: "https://gitlab.com"}
  GITLAB_WEB_URL: {description: "Where links to files lead.", default: "${GITLAB_URL}"}
permissions: The scope `read_api`, with the Reporter role.
tested: Stand-in, checked against GitLab's OpenAPI description, except for files and code search.

url: ${GITLAB_URL}
headers:
  Authorization: Bearer ${GITLAB_TOKEN}
operations:
  - GET /api/v4/groups/{group}/projects
  - GET /api/v4/projects/{repo}/repository/commits/{ref}/diff
  - GET /api/v4/projects/{repo}/repository/files/{path}

tables:
  commits:
    description: Commits of the default branch, or of ref.
    get: /api/v4/projects/{repo}/repository/commits
    params: {ref_name: "{ref}", path: "{path}", since: "{start}", until: "{end}"}
    keys: {repo: &input {argument: true}, ref: *input, path: *input}
    time: {column: time}
    paging: &pages {style: link, size_param: per_page}
    columns: &commit
      sha: id
      time: {type: timestamp, path: committed_date}
      author: author_name
      message: message
      url: web_url

  compare:
    description: Commits in head that are not in base.
    get: /api/v4/projects/{repo}/repository/compare
    params: {from: "{base}", to: "{head}"}
    keys: {repo: *input, base: &needed {argument: true, required: true}, head: *needed}
    rows: commits
    errors: compare_timeout && 'the comparison is too large; ask for fewer commits'
    columns: *commit

  files:
    description: Every file's path. Name a folder in a large project.
    get: /api/v4/projects/{repo}/repository/tree
    params: {ref: "{ref}", path: "{folder}", recursive: true, pagination: keyset}
    keys: {repo: *input, ref: *input, folder: *input}
    rows: "[?type == 'blob']"
    paging: *pages
    columns:
      path: path

  code_search:
    description: Places in a project's files that hold the text.
    get: /api/v4/projects/{repo}/search
    params: {scope: blobs, search: "{search}", ref: "{ref}"}
    keys: {repo: *input, search: *needed, ref: *input}
    paging: *pages
    columns:
      path: path
      line: {type: int, path: startline}
      fragment: data
      url: {template: "${GITLAB_WEB_URL}/{repo}/-/blob/{ref|url}/{path|url}#L{line}"}

  merge_requests:
    description: Merge requests.
    get: /api/v4/projects/{repo}/merge_requests
    params: {state: all, updated_after: "{start}", updated_before: "{end}", order_by: "{order}", sort: desc}
    keys: {repo: *input}
    time: {column: updated_at}
    orders: {updated_at desc: updated_at, created_at desc: created_at}
    paging: *pages
    columns:
      number: {type: int, path: iid}
      title: title
      state: {values: [opened, closed, locked, merged]}
      author: author.username
      body: description
      created_at: {type: timestamp}
      updated_at: {type: timestamp}
      merged_at: {type: timestamp}
      merge_sha: merge_commit_sha || squash_commit_sha || merged_at && sha
      url: web_url

  deployments:
    description: Deployments, with those that never ran.
    get: /api/v4/projects/{repo}/deployments
    params:
      environment: "{environment}"
      updated_after: "{start}"
      updated_before: "{end}"
      order_by: "{order}"
      sort: desc
    keys: {repo: *input, environment: {}}
    time: {column: updated_at}
    orders: {updated_at desc: updated_at}
    paging: *pages
    columns:
      started_at: {type: timestamp, path: deployable.started_at}
      updated_at: {type: timestamp}
      environment: environment.name
      status: status
      ref: ref
      sha: sha
      author: user.username
      job: deployable.name
      url: deployable.web_url

  pipelines:
    description: CI pipelines.
    get: /api/v4/projects/{repo}/pipelines
    params: {ref: "{ref}", sha: "{sha}", updated_after: "{start}", updated_before: "{end}"}
    keys: {repo: *input, ref: {}, sha: {}}
    time: {column: updated_at, window: 7d}
    paging: *pages
    columns:
      created_at: {type: timestamp}
      updated_at: {type: timestamp}
      ref: ref
      sha: sha
      status: status
      url: web_url

  issue_search:
    description: The group's issues that hold all the words. Confidential ones are left out.
    get: /api/v4/groups/${GITLAB_GROUP}/issues
    params: {search: "{search}", scope: all, confidential: false, order_by: updated_at}
    keys: {search: {argument: true, required: true, example: timeout}}
    paging: *pages
    columns:
      repo: references.full
      number: {type: int, path: iid}
      title: title
      state: state
      author: author.username
      body: description
      created_at: {type: timestamp}
      url: web_url
