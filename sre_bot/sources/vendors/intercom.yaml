label: Intercom
guide: search sees only a conversation's first message.
settings:
  INTERCOM_TOKEN: An app's access token.
  INTERCOM_API_URL:
    description: "`https://api.eu.intercom.io` or `https://api.au.intercom.io` for those regions."
    default: https://api.intercom.io
  INTERCOM_WEB_URL:
    description: "Where links lead: `https://app.eu.intercom.com` or `https://app.au.intercom.com` for those regions."
    default: https://app.intercom.com
permissions: Read conversations and Read admins, and nothing else.
tested: Stand-in, checked against Intercom's OpenAPI description.

url: ${INTERCOM_API_URL}
headers:
  Authorization: Bearer ${INTERCOM_TOKEN}
  Intercom-Version: "2.16"
check: {get: /me, path: app.name}
lookups:
  app: {get: /me, path: app.id_code}

tables:
  conversations:
    description: Customer conversations. A search finds those with each word in the first message.
    post: /conversations/search
    body:
      query:
        operator: AND
        value:
          - {field: created_at, operator: ">", value: "{start|seconds}"}
          - {field: created_at, operator: "<", value: "{end|seconds}"}
          - {field: state, operator: "=", value: "{state}"}
          # Intercom compares word by word, so a phrase would match nothing.
          - {for_each: "{search|terms}", field: source.body, operator: "~", value: "{item}"}
    keys: {search: {argument: true}, state: {exact: true}}
    time: {column: time, window: 7d}
    rows: conversations
    paging:
      style: cursor
      param: pagination.starting_after
      size_param: pagination.per_page
      size: 150
      next: pages.next.starting_after
    columns:
      id: id
      time: {type: timestamp, path: created_at, format: seconds}
      state: {values: [open, closed, snoozed]}
      title: {path: title || source.subject || `null`, format: html}
      text: {path: source.body, format: html}
      tags: {type: "text[]", path: "tags.tags[].name"}
      url: {template: "${INTERCOM_WEB_URL}/a/inbox/{app}/inbox/conversation/{id|url}"}

  replies:
    description: What followed a conversation's first message.
    get: /conversations/{conversation_id}
    params: {display_as: plaintext}
    keys: {conversation_id: {argument: true}}
    rows: conversation_parts.conversation_parts[?body]
    errors: length(conversation_parts.conversation_parts) >= `500` && 'it gives only the newest 500 parts'
    columns:
      time: {type: timestamp, path: created_at, format: seconds}
      role: {path: author.type, description: "Such as user, admin or bot."}
      text: body
      url: {template: "${INTERCOM_WEB_URL}/a/inbox/{app}/inbox/conversation/{conversation_id|url}"}

signals:
  discussions:
    table: conversations
    columns: {kind: {value: conversation}}
