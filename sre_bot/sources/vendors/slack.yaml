label: Slack
guide: >-
  Only channels that the bot has joined can be read. To find out whether something was discussed, use
  sre.discussions with search = 'a word or two'.
settings:
  SLACK_BOT_TOKEN: The bot's token (xoxb-…).
  SLACK_API_URL: {description: For GovSlack or a stand-in., default: "https://slack.com/api/"}
permissions: "`channels:read`, `channels:history`, `groups:read`, `groups:history` and `users:read`, all in the app's manifest."
tested: Stand-in, built from Slack's documentation and SDK.

url: ${SLACK_API_URL}
headers:
  Authorization: Bearer ${SLACK_BOT_TOKEN}
quotas:
  - {requests: 50, per: 1m, paths: [/conversations.history]}
  - {requests: 50, per: 1m, paths: [/conversations.replies]}
  - {requests: 50, per: 1m, paths: [/users.conversations]}
  - {requests: 100, per: 1m, paths: [/users.info]}
  - {requests: 20, per: 1m, paths: [/conversations.list]}
  - {requests: 20, per: 1m, paths: [/users.list]}
operations:
  - GET /auth.test
  - GET /conversations.history
  - GET /conversations.list
  - GET /conversations.replies
  - GET /users.conversations
  - GET /users.info
  - GET /users.list
