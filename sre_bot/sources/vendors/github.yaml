label: GitHub
guide: repo is a repository's name, or owner/name.
settings:
  GITHUB_TOKEN:
    description: A fine-grained personal access token. An app needs none.
    unless: [GITHUB_APP_ID, GITHUB_APP_PRIVATE_KEY]
  GITHUB_APP_ID: {description: "The id of a GitHub App that is installed on the organization.", optional: true}
  GITHUB_APP_PRIVATE_KEY: {description: "The app's key, or the path of its `.pem` file.", optional: true}
  GITHUB_ORG: The organization, or user, that owns the repositories.
  GITHUB_API_URL: {description: "`https://HOST/api/v3` for Enterprise Server.", default: "https://api.github.com"}
  GITHUB_WEB_URL: {description: "Where links lead, if not to the API's own site.", optional: true}
permissions: Read-only access to Metadata, Contents, Pull requests, Issues, Deployments and Actions.
tested: Stand-in, checked against GitHub's OpenAPI description and GraphQL schema; recorded responses.

url: ${GITHUB_API_URL}
headers:
  Authorization: Bearer ${GITHUB_TOKEN}
  Accept: application/vnd.github+json
  X-GitHub-Api-Version: "2022-11-28"
quotas:
  - {requests: 30, per: 1m, paths: [/search/issues]}
  - {requests: 10, per: 1m, paths: [/search/code]}
operations:
  - GET /orgs/{org}/repos
  - GET /user/repos
  - GET /installation/repositories
  - GET /repos/{repo*}/commits/{ref}
  - GET /repos/{repo*}/compare/{base}...{ref}
  - GET /repos/{repo*}/contents/{path*}
  - GET /repos/{repo*}/git/trees/{ref}
  - GET /search/code
  - POST /graphql

tables:
  commits:
    description: Commits of the default branch, or of ref.
    get: /repos/{repo*}/commits
    params: {sha: "{ref}", path: "{path}", since: "{start}", until: "{end}"}
    keys: {repo: &input {argument: true}, ref: *input, path: *input}
    time: {column: time}
    paging: &pages {style: link, size_param: per_page}
    columns:
      sha: sha
      time: {type: timestamp, path: commit.committer.date}
      author: author.login || commit.author.name
      message: commit.message
      url: html_url

  branches:
    description: Branches.
    get: /repos/{repo*}/branches
    keys: {repo: *input}
    paging: *pages
    columns:
      name: name
      sha: commit.sha
      protected: {type: bool}
      url: {template: "${GITHUB_WEB_URL}/{repo}/tree/{name|url}"}

  pull_requests:
    description: Pull requests.
    get: /repos/{repo*}/pulls
    params: {state: all, sort: "{order}", direction: desc}
    keys: {repo: *input}
    time: {column: updated_at, newest_first: true}
    orders: {updated_at desc: updated, created_at desc: created}
    paging: *pages
    columns:
      number: {type: int}
      title: title
      state: state
      author: user.login
      body: body
      created_at: {type: timestamp}
      updated_at: {type: timestamp}
      merged_at: {type: timestamp}
      # One that is not merged has the commit of a trial merge here.
      merge_sha: merged_at && merge_commit_sha
      url: html_url

  deployments:
    description: Deployments; their outcome is in deployment_statuses.
    get: /repos/{repo*}/deployments
    params: {environment: "{environment}"}
    keys: {repo: *input, environment: {}}
    time: {column: time, newest_first: true}
    paging: *pages
    columns:
      id: {type: int}
      time: {type: timestamp, path: created_at}
      environment: environment
      ref: ref
      sha: sha
      author: creator.login
      task: task
      description: description
      payload: {type: json}
      url: {template: "${GITHUB_WEB_URL}/{repo}/deployments/{environment|url}"}

  deployment_statuses:
    description: Newest first.
    get: /repos/{repo*}/deployments/{deployment_id}/statuses
    keys: {repo: *input, deployment_id: *input}
    paging: *pages
    columns:
      deployment_id: {type: int}
      time: {type: timestamp, path: created_at}
      state: state
      url: log_url || target_url || `null`

  releases:
    description: Releases.
    get: /repos/{repo*}/releases
    keys: {repo: *input}
    paging: *pages
    columns:
      tag: tag_name
      published_at: {type: timestamp}
      author: author.login
      body: body
      url: html_url

  workflow_runs:
    description: Actions runs.
    get: /repos/{repo*}/actions/runs
    params: {created: "{start}..{end}", branch: "{branch}", head_sha: "{sha}", exclude_pull_requests: true}
    keys: {repo: *input, branch: {}, sha: {}}
    time: {column: time, window: 7d}
    rows: workflow_runs
    paging: {style: link, size_param: per_page, total: total_count}
    columns:
      time: {type: timestamp, path: created_at}
      name: name
      branch: head_branch
      sha: head_sha
      status: status
      conclusion: conclusion
      url: html_url

  issue_search:
    description: Issues, or with kind = 'pull-request' pull requests, that hold all the words.
    get: /search/issues
    params: {q: "{search}", sort: updated}
    keys: {search: {argument: true, required: true, example: timeout}}
    rows: items
    errors: incomplete_results && 'the search timed out; add a word or a repo'
    paging: {style: link, size_param: per_page, total: total_count}
    columns:
      repo: repository_url
      number: {type: int}
      title: title
      state: state
      author: user.login
      body: body
      created_at: {type: timestamp}
      url: html_url
