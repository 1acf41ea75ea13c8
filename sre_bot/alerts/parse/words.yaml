# Words that tell what a post is when its sender is not known. Each entry is a regular expression, and case is ignored.

severity: [critical, "warn(?:ing)?", error, kritisch, warnung, critique, "cr[ií]tic[ao]", критично, 警告]
firing:
  [firing, fired, "(?:re-?)?triggered", alerting, "no ?data", problem, down, "(?:re-?)?opened", open,
   "regress(?:ed|ion)", "escalat(?:ed|ing)", renotify, "insufficient[_ ]data", active, "(?:re)?activated", ongoing,
   failed, failing, degraded, ausgelöst, störung, "déclench[ée]e?", "activad[ao]", "disparad[ao]", проблема, авария,
   障害, 発生, 告警, 触发, 장애, 발생]
resolved:
  [resolved, recovered, cleared, "(?:back|returned) to normal", "back (?:up|online)", behoben, gelöst, entwarnung,
   "résolue?", "rétablie?", "resuelt[ao]", "recuperad[ao]", "restablecid[ao]", "resolvid[ao]", "normalizad[ao]",
   "risolt[ao]", wiederhergestellt, opgelost, hersteld, "rozwiązan[ye]", "решен[оа]?", "восстановлен[оа]?",
   "устранен[оа]?"]
# In languages that are written without spaces.
resolved_unspaced: [復旧, 解決, 解消, 回復, "已?恢复", 已解决, 해결, 복구]
# These mean a recovery only where a status is expected: "Recovery job failed" is an alert.
well:
  [recovery, ok, up, normal, closed, fixed, healthy, "auto-?resolved", deactivated, all clear, operational]
handled: ["ack(?:nowledged|ed)?", "(?:re)?assigned", snoozed, muted, silenced, archived, ignored, note added]
# These say only that the post is about an alert.
noun: ["alert[ea]?", "alarm[ea]?", "incident[e]?", issue, monitor, new, "p[0-5]", 'sev-?\d', アラート]
negation: [not, never, cannot, partially, partly, nicht, pas, "non?", não, не]
measure: ["rates?", latency, usage, load, "errors?", lag, time, count, traffic, cpu, memory, "costs?"]
time:
  ['(?:sec|second|min|minute|hour|day|week|month|time)s?', '[ap]m', ms, utc, gmt, 'c?es?t', ago, about, an, few,
   today, yesterday, '(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?',
   'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?',
   '(?:nov|dec)(?:ember)?', '[kmgt]i?b']

# Apps that tell of routine work. Their posts are notices unless they are red or say that something failed.
routine_senders:
  ['jira(?: cloud)?', linear, asana, trello, 'confluence(?: cloud)?', notion, figma, zoom, '(?:google|outlook) calendar',
   google drive, launchdarkly, unleash, dependabot, renovate, kured, watchtower, diun, keel]
digest:
  - '\b(?:daily|weekly|monthly|morning|nightly|on-?call)(?: [\w-]+){0,2} (?:report|summary|digest|recap|review|hand-?o\w+)'
  - '\b(?:report|summary|digest) for (?:last|this|the past) (?:week|month)'
  - '^(?:[\w-]+ ){0,2}digest(?:$|:| for\b| [-–—(])'
  - '\btest (?:notification|message)\b'
  - '^reminder\b'
  - '^(?:welcome to|this (?:channel|room))\b.*'
  - '\bstand-?up\b'
  - '\b(?:is|are) now on[ -]call'
  - '\b(?:scheduled|planned) (?:maintenance|downtime)|\b(?:maintenance|downtime) scheduled'
  - '\b(?:added|removed) an integration\b'
  - '(?:wochen|tages)bericht|zusammenfassung'
  - '\b(?:resumen|resumo|rapport|résumé) (?:diari|seman|quotid|hebdo)'
  - '週次|日次レポート|日报|周报'
deploy:
  - '\b(?:deploy(?:ed|ing)|rolled out|rolling out)\b'
  - '\b(?:released|promoted)\b.{0,60}(?:\bv?\d+\.\d|\bv\d|\bto (?:prod|stag))'
  - '(?:\bv?\d+\.\d|\bv\d).{0,40}\b(?:released|promoted)\b'
  - '\b(?:deploy(?:ment)?|release|rollout|rollback|build|pipeline|workflow|sync)\b.{0,100}\b(?:start(?:ed|ing)|succe\w+|complete[d]?|finished|passed|done|in progress|is live|approved|to prod\w*)\b'
  - '\bapply complete|\bterraform plan\b'
  - '\b(?:flag|silence)\b.{0,60} by \w'
  - '\b(?:pull|merge) request\b|\bnew (?:commits?|release|revision|version|deploy\w*)\b'
  - '\b(?:pushed (?:new |to )?(?:branch|tag)|commented on|joined the (?:channel|team|workspace))\b'
  - '\bscaled\b.{0,60}\bto [1-9](?!.*\bmax)'
  - '\brolled back\b.{0,60} by \w'
  - 'bereitgestellt|ausgerollt|déployée?|déploiement|desplegad[ao]|despliegue|implantad[ao]|デプロイ|部署|배포'
# A verb alone shows nothing: "Root key created" and "Failover finished" are alerts. It must be said of everyday work.
everyday_things:
  [repo, repository, branch, tag, commit, pr, ticket, task, story, comment, page, 'doc(?:ument)?', dashboard, report,
   app, application, release, version, 'v\d[\w.]*', image, chart, package, build, preview, snapshot, backup, export, import,
   job, 'cert(?:ificate)?']
lifecycle:
  [created, added, updated, renamed, renewed, rotated, issued, installed, upgraded, published, provisioned, approved,
   scheduled, uploaded, ready, shipped, merged, synced]
# Only what is made to be thrown away is removed as a matter of routine.
passing_things: [preview, branch, draft, 'review app', 'pr-\d+', ephemeral, temporary]
removal: [deleted, removed, destroyed]
progress: [started, opened, pushed, detected, passed, completed, finished, closed]
# A notice that holds one of these before its colon is an alert after all.
trouble:
  ['fail\w*', "errors?", "warnings?", stuck, down, degraded, timed out, "timeouts?", 'crash\w*', unhealthy, outage, late,
   overdue, missing, not, "no", high, 'exceed\w*', 'slow\w*', 'spik\w+', 'dropp\w+', latency, 5xx, unreachable,
   unavailable, 'unexpected\w*', 'unauthori[sz]ed', suspicious, 'fehl\w+', 'éch\w+', 'fall[óoi]\w*', 'falh\w+']
trouble_unspaced: [失敗, 失败, 실패]
going_wrong:
  [failed, failing, stuck, late, overdue, missing, not, but, however, "expir(?:es|ed|ing)", aborted, unreachable, unavailable,
   overran, "crash(?:ed|ing)", '0(?: of |/)\d+', none, nothing, never, unexpectedly,
   '(?<![.,])0 (?:bytes|[kmg]?b|rows|records|files)', '(?:dropped|fell|rose|spiked|jumped) (?:to |by )?\d\S*',
   "exceed(?:s|ed)", above, below, "over (?:the |its )?(?:threshold|limit)", "tim(?:ed|ing) out", mismatch,
   "(?:is|are) (?:down|high|low|slow|growing|rising)", '\d+x (?:the )?(?:baseline|usual|normal)']
